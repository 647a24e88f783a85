"""A whole build, stage by stage: TEI -> articles -> kinds -> counterparts -> links -> concepts, senses -> graph."""

import logging
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from align.alignment import align
from align.concepts.geography.locating import locate_places
from align.concepts.overruling import decided_kinds
from align.concepts.rulings import all_in_force
from align.links.agreement import pool_with_counterparts
from ingest.errors import InputError
from ingest.tei.inputs import find_release, find_works
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.origins import other_wikis, wikidata_for
from kg.graph.contents import Contents
from kg.graph.graph import Graph
from kg.graph.register.reading import earlier_base
from kg.graph.store.folder import GRAPH
from kg.graph.writer import check_base, write_graph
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

    seconds: dict[str, float] = {}
    with runner_for(works, scheduler) as runner:
        with _timed(seconds, "read"):
            read, on_texts = follow_decisions(read_editions(works, runner), works, decisions.anchored)
            read = with_cab(read, cab)
            editions = [one.edition for one in read]
            articles = [article for one in read for article in one.articles]
        with _timed(seconds, "index"):
            languages = {article.language for article in articles}
            sources = open_sources(_strings(wikipedia), languages, contact, api, wikidata_api)
            wikidata = wikidata_for(sources, contact, api, wikidata_api)
        with _timed(seconds, "kinds"):
            kind_of = decide_kinds(read, chosen, runner) | decided_kinds(on_texts)
        with _timed(seconds, "match"):
            counterparts = match_editions(editions, articles, kind_of, chosen, runner)
        with _timed(seconds, "link"):
            links, leads = link_editions(read, kind_of, sources, chosen, runner)
        with _timed(seconds, "align"):
            if method == "auto":
                links = pool_with_counterparts(links, counterparts, articles)
            placer = placer_among(editions, articles)
            holding = all_in_force(rule_on_decisions(decisions.anchored, placer, links, sources))
            alignment = align(editions, articles, links, counterparts, holding, kind_of, claim_checker(chosen, runner))
            items, outcome = items_of(alignment.links, sources, wikidata)
            kind_of = kinds_by_class(kind_of, alignment.links, items) | decided_kinds(on_texts)
            geography = locate_places(editions, articles, alignment.concepts, items)
    if wanted := _strings(usages):
        from align.history.attesting import attest
        from align.senses.concordance import collect_usages

        with _timed(seconds, "usages"):
            found = collect_usages(wanted, editions, articles)
            alignment = replace(alignment, senses=attest(articles, editions, alignment.senses, found))
    with _timed(seconds, "write"):
        kept = str(decisions.files.named) if decisions.files.named and not decisions.files.is_borrowed else None
        contents = Contents(base, editions, articles, alignment, kind_of, items, leads, method, kept)
        contents = replace(contents, other_wikis=other_wikis(languages, sources), wikidata=outcome)
        contents = replace(contents, decisions=holding, proposals=(links, counterparts), geography=geography)
        provenance = provenance_of(release, works, sources, chosen, wanted)
        contents = replace(contents, provenance=provenance, pointers={one.edition.id: one.pointers for one in read})
        remember(folder, decisions, holding, placer, sources)
        write_graph(contents, folder)
    for line in summary(contents, bool(sources), seconds):
        log.info("%s", line)
    return Graph(folder)


def _strings(given: StrPath | Iterable[StrPath]) -> list[str]:
    return [fspath(given)] if isinstance(given, str | PathLike) else [fspath(path) for path in given]


def _path(given: StrPath | None) -> Path | None:
    return Path(given) if given else None


@contextmanager
def _timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[stage] = time.perf_counter() - start
