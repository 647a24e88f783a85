"""A build as far as the linker's features, to fit the linker on a person's decisions."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from align.concepts.rulings import in_force
from align.links.examples import Label, LinkExamples, link_examples
from align.links.fitting import fit_linker
from align.links.model import Linker, load_linker
from align.links.screening import screened
from ingest.errors import InputError
from ingest.progress import track
from ingest.records import DivisionKey
from ingest.tables.correction_log import read_corrections
from ingest.tables.corrections import SETTLING, Correction
from ingest.tables.gold import read_gold
from ingest.tei.inputs import find_works
from ingest.wikipedia.arguments import open_sources
from kg.graph.store.memory import decision_files, read_memory
from kg.pipeline.deciding import placer_among, rule_on_decisions
from kg.pipeline.executors import runner_for
from kg.pipeline.kinds import decide_kinds
from kg.pipeline.linking import batches_by_word, with_candidates
from kg.pipeline.methods import Method, revision_of
from kg.pipeline.reading import read_edition

log = logging.getLogger(__name__)


def read_labels(corrections: Path | None, gold: Path | None) -> tuple[list[Correction], dict[DivisionKey, Label]]:
    """Read the rows of the corrections, and the labels of the gold table."""
    if not corrections and not gold:
        raise InputError("give your decisions with --corrections or --gold")
    labels = {row.division: Label(row.target) for row in read_gold(gold)} if gold else {}
    if not corrections:
        return [], labels
    # A graph's folder knows the texts that the rows without anchors were written for.
    memory = read_memory(corrections if corrections.is_dir() else corrections.parent)
    written = decision_files(corrections, memory).read() if corrections.is_dir() else read_corrections(corrections)
    rows = memory.with_anchors(written)
    # An unmarked row of an old export may be the program's own choice, which would only teach it what it thinks.
    return [row for row in rows if not row.exported], labels


def with_decisions(gold: Mapping[DivisionKey, Label], holding: Iterable[Correction]) -> dict[DivisionKey, Label]:
    """Turn the decisions that hold into labels, which overrule the gold table's."""
    labels = dict(gold)
    for row in holding:
        key, target = row.subject.key, row.target
        names = frozenset(filter(None, (target.qid, target.title))) if target else frozenset()
        if row.decision in SETTLING:
            labels[key] = Label(target and (target.qid or target.title))
        elif row.decision == "wrong" and (not (known := labels.get(key)) or known.wrong or known.right in names):
            labels[key] = Label(wrong=(known.wrong if known else frozenset()) | names)
    return labels


def refit_linker(
    tei: Sequence[Path],
    corrections: Sequence[Correction],
    gold: Mapping[DivisionKey, Label],
    wikipedia: Sequence[str],
    contact: str | None = None,
    api: str | None = None,
    wikidata_api: str | None = None,
    model: str | None = None,
) -> Linker:
    """Adjust the bundled linker to the labels. Only the labelled words are looked up."""
    works, method = find_works(tei), Method.choose(model=model, has_wikipedia=False)
    with runner_for(works, None) as runner:
        editions = [read_edition(work, runner) for work in works]
        kinds = decide_kinds(editions, method, runner)
    articles = {one.key: article for read in editions for article in read.articles for one in article.divisions}
    sources = open_sources(wikipedia, {article.language for article in articles.values()}, contact, api, wikidata_api)
    placer = placer_among([read.edition for read in editions], [one for read in editions for one in read.articles])
    labels = with_decisions(gold, in_force(rule_on_decisions(corrections, placer, (), sources)))
    for key in sorted(labels.keys() - articles.keys()):
        log.warning("%s has no entry %s with a division %d, so that decision is not used", *key)
    words = {articles[key].divisions[0].word for key in labels if key in articles}
    parts = []
    for read in editions:
        labelled = [one for one in read.articles if one.divisions[0].word in words and one.language in sources]
        for language, batches in batches_by_word(labelled, kinds).items():
            fetched = (
                with_candidates(batch, sources[language].open(), read.edition.year, method)
                for batch in track(batches, f"Looking up {read.edition.id}")
            )
            parts += [link_examples(screened(batch), labels) for batch in fetched if batch.pages]
    if not (useful := sum(len(set(part.division[part.is_labelled])) for part in parts)):
        raise InputError("none of the decisions is on an article of these files that has candidates")
    log.info("Fitting on %d decisions.", useful)
    linker = fit_linker(LinkExamples.concatenate(parts), start=load_linker())
    return replace(linker, model=method.model, model_revision=revision_of(method.model))
