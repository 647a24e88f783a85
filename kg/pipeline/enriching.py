"""What the page sources and Wikidata add once the links are decided."""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from align.kinds.classes import overruled
from align.records import Kind, Link
from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.wikipedia.records import Item, WikidataOutcome
from ingest.wikipedia.source import PageSource, SourceLocation

if TYPE_CHECKING:
    from ingest.wikipedia.live.wikidata import Wikidata

log = logging.getLogger(__name__)


def items_of(
    links: Sequence[Link], sources: Mapping[str, SourceLocation], clients: Mapping[str, "Wikidata"]
) -> tuple[dict[str, Item], WikidataOutcome]:
    """Gather the facts on what is linked, and on its classes and countries, and say whether Wikidata was asked.

    Wikidata is asked for what an index lacks. If that fails, the build goes on with what the index has.
    """
    linked = defaultdict(set)
    for link in links:
        if link.target and link.target.qid:
            linked[link.target.language].add(link.target.qid)
    items: dict[str, Item] = {}
    outcome: WikidataOutcome = "asked" if clients and clients.keys() >= sources.keys() else "not asked"
    for language, location in sources.items():
        source, client = location.open(), clients.get(language)
        found = _with_classes_and_countries(linked[language], source.items)
        if client and (lacking := _without_classes(linked[language], found)):
            log.info("Asking Wikidata about %s linked items.", f"{len(lacking):,}")
            try:
                found = _with_classes_and_countries(linked[language], partial(_completed, source, client))
            except InputError as error:
                log.warning("The linked items get no classes and countries, since %s.", error)
                outcome = "failed"
        # An item may be linked in several languages, of which not every source knows its classes.
        items |= {qid: item for qid, item in found.items() if _is_fuller(item, items.get(qid))}
    return items, outcome


def kinds_by_class(
    kinds: Mapping[DivisionKey, Kind], links: Sequence[Link], items: Mapping[str, Item]
) -> dict[DivisionKey, Kind]:
    """Overrule the kinds where a linked item's classes say one."""
    linked = ((link.division, link.target.qid) for link in links if link.target and link.target.qid)
    return {**kinds, **{key: overruled(kinds[key], items.get(qid)) for key, qid in linked}}


def _with_classes_and_countries(qids: set[str], fetch: Callable[[list[str]], dict[str, Item]]) -> dict[str, Item]:
    found = fetch(sorted(qids))
    named = {
        qid
        for item in found.values()
        for qid in (*item.classes, *item.superclasses, item.country, *item.citizenships)
        if qid
    }
    return fetch(sorted(named - found.keys())) | found


def _completed(source: PageSource, client: "Wikidata", qids: list[str]) -> dict[str, Item]:
    """Return the source's items, and Wikidata's in place of those of which it knows no more than their pages say."""
    held = source.items(qids)
    fetched = client.items(_without_classes(qids, held))
    return held | {qid: _filled_in(item, held.get(qid, item)) for qid, item in fetched.items()}


def _filled_in(item: Item, of_page: Item) -> Item:
    return replace(
        item,
        label=item.label or of_page.label,
        born=item.born or of_page.born,
        died=item.died or of_page.died,
        gender=item.gender or of_page.gender,
        coordinates=item.coordinates or of_page.coordinates,
    )


def _without_classes(qids: Collection[str], items: Mapping[str, Item]) -> list[str]:
    return [qid for qid in qids if qid not in items or not _has_classes(items[qid])]


def _is_fuller(item: Item, earlier: Item | None) -> bool:
    return earlier is None or (_has_classes(item) and not _has_classes(earlier))


def _has_classes(item: Item) -> bool:
    return bool(item.classes or item.superclasses)
