"""A build as far as the linker's features, to fit the linker on a person's decisions."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from align.links.examples import Label, examples_of
from align.links.fitting import Examples, fit_linker
from align.links.model import Linker, load_linker
from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.tables.corrections import read_corrections
from ingest.tables.gold import read_gold
from ingest.tei.inputs import find_works
from ingest.wikipedia.arguments import open_sources
from kg.pipeline.executors import executor_for
from kg.pipeline.linking import batches_by_word, lay_out
from kg.pipeline.methods import Method
from kg.pipeline.reading import read_edition
from kg.pipeline.runner import Runner

log = logging.getLogger(__name__)


def read_labels(corrections: Path | None, gold: Path | None) -> dict[DivisionKey, Label]:
    """Corrections overrule the gold table, and later ones earlier ones."""
    if not corrections and not gold:
        raise InputError("give your decisions with --corrections or --gold")
    labels = {row.division: Label(row.target) for row in read_gold(gold)} if gold else {}
    for row in read_corrections(corrections) if corrections else ():
        if row.exported:  # The program's own choice, which would only teach it what it thinks already.
            continue
        page = row.target and (row.target.qid or row.target.title)
        if row.decision in ("right", "no match"):
            labels[row.subject.key] = Label(page)
        elif row.decision == "wrong" and page:
            known = labels.get(row.subject.key)
            if not known or known.wrong or known.right == page:
                labels[row.subject.key] = Label(wrong=(known.wrong if known else frozenset()) | {page})
    return labels


def refit_linker(
    tei: Sequence[Path],
    labels: Mapping[DivisionKey, Label],
    wikipedia: Sequence[str],
    contact: str | None = None,
    api: str | None = None,
    wikidata_api: str | None = None,
) -> Linker:
    """Only the labelled words are looked up."""
    works, method = find_works(tei), Method.choose()
    with executor_for(works, None) as (executor, workers):
        editions = [read_edition(work, Runner(executor, workers)) for work in works]
    articles = {division.key: a for read in editions for a in read.articles for division in a.divisions}
    for key in sorted(labels.keys() - articles.keys()):
        log.warning("%s has no entry %s with a division %d, so that decision is not used", *key)
    words = {articles[key].divisions[0].word for key in labels if key in articles}
    sources = open_sources(wikipedia, {article.language for article in articles.values()}, contact, api, wikidata_api)
    parts = []
    for read in editions:
        labelled = [a for a in read.articles if a.divisions[0].word in words and a.language in sources]
        for language, batches in batches_by_word(labelled).items():
            laid_out = (lay_out(batch, sources[language].open(), read.edition.year, method) for batch in batches)
            parts += [examples_of(choices, labels) for choices in laid_out if choices.pages]
    if not (useful := sum(len(set(part.division[part.weights[part.division] > 0])) for part in parts)):
        raise InputError("none of the decisions is on an article of these files that has candidates")
    log.info("Fitting on %d decisions.", useful)
    return fit_linker(Examples.join(parts), start=load_linker())
