"""A whole build, stage by stage: TEI -> articles -> links -> counterparts -> concepts and senses -> graph."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from align.concepts import align
from align.counterparts.passages import in_time_order
from align.links.agreement import heed_counterparts
from align.links.kinds import overruled
from align.records import Kind, Link
from align.senses.attesting import attest
from align.senses.finding import collect_usages
from ingest.corrections import read_corrections
from ingest.errors import InputError
from ingest.inputs import find_works
from ingest.records import DivisionKey
from ingest.wikipedia.opening import open_sources
from ingest.wikipedia.records import Item
from ingest.wikipedia.source import Address
from kg.graph.contents import Contents
from kg.graph.graph import Graph
from kg.graph.iris import BASE
from kg.graph.writer import GRAPH, check_base, write_graph
from kg.pipeline.executors import executor_for
from kg.pipeline.linking import link_editions
from kg.pipeline.matching import match_editions
from kg.pipeline.methods import Method
from kg.pipeline.reading import read_edition
from kg.pipeline.runner import Runner, without_cycle_collection
from kg.pipeline.summary import summary

log = logging.getLogger(__name__)

Place = str | PathLike[str]

CORRECTIONS = "corrections.sssom.tsv"


@without_cycle_collection()
def build(
    tei: Place | Iterable[Place],
    output: Place,
    *,
    wikipedia: Place | Iterable[Place] = (),
    contact: str | None = None,
    api: str | None = None,
    wikidata_api: str | None = None,
    method: str = "auto",
    model: Place | None = None,
    linker: Place | None = None,
    kinds: Place | None = None,
    corrections: Place | None = None,
    usages: Place | Iterable[Place] = (),
    cab: str | None = None,
    base: str = BASE,
    scheduler: str | None = None,
) -> Graph:
    """Build the graph of these files, folders, archives or manifests in `output`. The options are `kg build`'s."""
    folder = Path(output)
    GRAPH.check_writable(folder)
    check_base(base)
    if not (works := find_works(_places(tei))):
        raise InputError("name at least one TEI file")
    corrections_file = Path(corrections or folder / CORRECTIONS)
    decisions = read_corrections(corrections_file) if corrections or corrections_file.exists() else []
    chosen = Method.choose(method, fspath(model) if model else None, _path(linker), _path(kinds))

    seconds: dict[str, float] = {}
    with executor_for(works, scheduler) as (executor, workers):
        runner = Runner(executor, workers)
        with _timed(seconds, "read"):
            read = {work.id: read_edition(work, runner, cab) for work in works}
            editions = in_time_order(own.edition for own in read.values())
            articles = [article for edition in editions for article in read[edition.id].articles]
        with _timed(seconds, "link"):
            languages = {article.language for article in articles}
            sources = open_sources(_places(wikipedia), languages, contact, api, wikidata_api)
            linked = link_editions([read[edition.id] for edition in editions], sources, chosen, runner)
        with _timed(seconds, "match"):
            counterparts = match_editions(editions, articles, chosen, runner)
    with _timed(seconds, "align"):
        links = heed_counterparts(linked.links, counterparts, articles) if method == "auto" else linked.links
        alignment = align(editions, articles, links, counterparts, decisions)
        items = _items(alignment.links, sources)
        kind_of = _kinds(dict(linked.kinds), alignment.links, items)
    if wanted := _places(usages):
        with _timed(seconds, "usages"):
            found = collect_usages(wanted, editions, articles)
            alignment = replace(alignment, senses=attest(articles, editions, alignment.senses, found))
    with _timed(seconds, "write"):
        kept = str(corrections_file.resolve()) if corrections else None
        contents = Contents(base, editions, articles, alignment, kind_of, items, dict(linked.leads), method, kept)
        write_graph(contents, folder)
    for line in summary(contents, bool(sources), seconds):
        log.info("%s", line)
    return Graph(folder)


def _places(given: Place | Iterable[Place]) -> list[str]:
    return [fspath(given)] if isinstance(given, str | PathLike) else [fspath(place) for place in given]


def _path(given: Place | None) -> Path | None:
    return Path(given) if given else None


def _kinds(kinds: dict[DivisionKey, Kind], links: Sequence[Link], items: Mapping[str, Item]) -> dict[DivisionKey, Kind]:
    for link in links:
        if link.target and link.target.qid:
            kinds[link.division] = overruled(kinds[link.division], items.get(link.target.qid))
    return kinds


def _items(links: Sequence[Link], sources: Mapping[str, Address]) -> dict[str, Item]:
    """Wikidata's facts on what is linked, and on its classes and countries."""
    wanted = defaultdict(set)
    for link in links:
        if link.target and link.target.qid:
            wanted[link.target.language].add(link.target.qid)
    items: dict[str, Item] = {}
    for language, address in sources.items():
        found = address.open().items(sorted(wanted[language]))
        named = {qid for item in found.values() for qid in (*item.classes, *item.superclasses, item.country) if qid}
        items = address.open().items(sorted(named - found.keys())) | found | items
    return items


@contextmanager
def _timed(seconds: dict[str, float], stage: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[stage] = time.perf_counter() - start
