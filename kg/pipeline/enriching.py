"""What the page sources add once the links are decided."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from align.kinds.classes import overruled
from align.records import Kind, Link
from ingest.records import DivisionKey
from ingest.wikipedia.records import Item
from ingest.wikipedia.source import SourceLocation


def items_of(links: Sequence[Link], sources: Mapping[str, SourceLocation]) -> dict[str, Item]:
    """Fetch Wikidata's facts on what is linked, and on its classes and countries."""
    wanted = defaultdict(set)
    for link in links:
        if link.target and link.target.qid:
            wanted[link.target.language].add(link.target.qid)
    items: dict[str, Item] = {}
    for language, location in sources.items():
        found = location.open().items(sorted(wanted[language]))
        named = {qid for item in found.values() for qid in (*item.classes, *item.superclasses, item.country) if qid}
        items = location.open().items(sorted(named - found.keys())) | found | items
    return items


def kinds_by_class(
    kinds: Mapping[DivisionKey, Kind], links: Sequence[Link], items: Mapping[str, Item]
) -> dict[DivisionKey, Kind]:
    """Overrule the kinds where a linked item's classes say one."""
    linked = ((link.division, link.target.qid) for link in links if link.target and link.target.qid)
    return {**kinds, **{key: overruled(kinds[key], items.get(qid)) for key, qid in linked}}
