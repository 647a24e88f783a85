"""A whole build, stage by stage: TEI -> articles -> kinds -> counterparts -> links -> concepts, senses -> graph."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path

from align.alignment import align
from align.concepts.geography.locating import locate_places
from align.concepts.overruling import decided_kinds
from align.concepts.rulings import all_in_force
from align.links.agreement import pool_with_counterparts
from align.records import Alignment
from ingest.errors import InputError
from ingest.progress import working
from ingest.records import Article, Edition
from ingest.tei.inputs import find_release, find_works
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.origins import other_wikis, wikidata_for
from kg.graph.contents import Contents
from kg.graph.graph import Graph
from kg.graph.register.reading import earlier_base
from kg.graph.store.folder import GRAPH
from kg.graph.writer import check_base, write_graph
from kg.pipeline.cache import drop_unused
from kg.pipeline.checking import claim_checker
from kg.pipeline.deciding import placer_among, read_decisions, remember, rule_on_decisions
from kg.pipeline.enriching import items_of, kinds_by_class
from kg.pipeline.executors import runner_for
from kg.pipeline.kinds import decide_kinds
from kg.pipeline.linking import link_editions
from kg.pipeline.matching import match_editions
from kg.pipeline.methods import Method
from kg.pipeline.overruling import follow_decisions
from kg.pipeline.provenance import provenance_of
from kg.pipeline.reading import read_editions, with_cab
from kg.pipeline.runner import without_cycle_collection
from kg.pipeline.stopwatch import Stopwatch
from kg.pipeline.summary import summary

log = logging.getLogger(__name__)

StrPath = str | PathLike[str]


@without_cycle_collection()
def build(
    tei: StrPath | Iterable[StrPath],
    output: StrPath,
    *,
    wikipedia: StrPath | Iterable[StrPath] = (),
    contact: str | None = None,
    api: str | None = None,
    wikidata_api: str | None = None,
    method: str = "auto",
    model: StrPath | None = None,
    linker: StrPath | None = None,
    kinds: StrPath | None = None,
    corrections: StrPath | None = None,
    usages: StrPath | Iterable[StrPath] = (),
    cab: str | None = None,
    base: str | None = None,
    scheduler: str | None = None,
) -> Graph:
    """Build the graph of these files, folders, archives or manifests in `output`. The options are `kg build`'s."""
    folder = Path(output)
    GRAPH.check_writable(folder)
    base = base or earlier_base(folder)
    check_base(base)
    if not (works := find_works(paths := _strings(tei))):
        raise InputError("name at least one TEI file")
    release = find_release(paths)
    decisions = read_decisions(folder, _path(corrections))
    chosen = Method.choose(method, fspath(model) if model else None, _path(linker), _path(kinds), bool(wikipedia))
    usage_sources = _strings(usages)

    clock = Stopwatch()
    with runner_for(works, scheduler) as runner:
        with clock.stage("read"):
            read, on_texts = follow_decisions(read_editions(works, runner), works, decisions.anchored)
            read = with_cab(read, cab)
            editions = [one.edition for one in read]
            articles = [article for one in read for article in one.articles]
        with clock.stage("index"):
            languages = {article.language for article in articles}
            sources = open_sources(_strings(wikipedia), languages, contact, api, wikidata_api)
            wikidata = wikidata_for(sources, contact, api, wikidata_api)
        with clock.stage("kinds"):
            kind_of = decide_kinds(read, chosen, runner) | decided_kinds(on_texts)
        with clock.stage("match"):
            counterparts = match_editions(editions, articles, kind_of, chosen, runner)
        with clock.stage("link"):
            links, leads = link_editions(read, kind_of, sources, chosen, runner)

    # Aligning needs most memory, so it gets new workers, without the linker's models and pages.
    with clock.stage("align"), runner_for(works, scheduler) as runner:
        if chosen.name == "auto":
            links = pool_with_counterparts(links, counterparts, articles)
        placer = placer_among(editions, articles)
        holding = all_in_force(rule_on_decisions(decisions.anchored, placer, links, sources))
        # The check is short, and a worker with its model takes 600 MB. So it gets a single one, which ends with it.
        checker = claim_checker(chosen, partial(runner_for, works, scheduler, max_local=1))
        with working("Aligning the editions"):
            alignment = align(editions, articles, links, counterparts, holding, kind_of, checker, runner.map)
        items, wikidata_outcome = items_of(alignment.links, sources, wikidata)
        kind_of = kinds_by_class(kind_of, alignment.links, items) | decided_kinds(on_texts)
        geography = locate_places(editions, articles, alignment.concepts, items)
    drop_unused()  # Only now, so that a build after a long pause still finds its own results.

    if usage_sources:
        with clock.stage("usages"):
            alignment = _attested(alignment, usage_sources, editions, articles)
    with clock.stage("write"), working("Writing the graph"):
        contents = Contents(
            base=base,
            editions=editions,
            articles=articles,
            alignment=alignment,
            kinds=kind_of,
            items=items,
            leads=leads,
            method=chosen.name,
            corrections=decisions.files.named_for_writing,
            decisions=holding,
            proposals=(links, counterparts),
            other_wikis=other_wikis(languages, sources),
            wikidata=wikidata_outcome,
            geography=geography,
            provenance=provenance_of(release, works, sources, chosen, usage_sources),
            pointers={one.edition.id: one.pointers for one in read},
        )
        remember(folder, decisions, holding, placer, sources)
        write_graph(contents, folder)
    for line in summary(contents, bool(sources), clock.seconds):
        log.info("%s", line)
    return Graph(folder)


def _attested(
    alignment: Alignment, usage_sources: Sequence[str], editions: Sequence[Edition], articles: Sequence[Article]
) -> Alignment:
    """Add quotations to the senses. Only this step needs the sense inducer, which is slow to import."""
    from align.history.attesting import attest
    from align.senses.concordance import collect_usages

    usages = collect_usages(usage_sources, editions, articles)
    return replace(alignment, senses=attest(articles, editions, alignment.senses, usages))


def _strings(given: StrPath | Iterable[StrPath]) -> list[str]:
    return [fspath(given)] if isinstance(given, str | PathLike) else [fspath(path) for path in given]


def _path(given: StrPath | None) -> Path | None:
    return Path(given) if given else None
