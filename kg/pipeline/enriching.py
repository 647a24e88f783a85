"""What the page sources add once the links are decided."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from align.kinds.classes import overruled
from align.links.candidates import LIMIT
from align.records import Kind, Link
from ingest.records import DivisionKey, Target
from ingest.wikipedia.records import Item
from ingest.wikipedia.source import PageQuery, SourceLocation
from ingest.wikipedia.titles import bare_title


def complete(sources: Mapping[str, SourceLocation], target: Target) -> Target:
    """Add the item to a correction's page, or the page to its item, under the title that the page really has."""
    if target.language not in sources:
        return target
    source = sources[target.language].open()
    if target.qid:
        page = source.page_of(target.qid)
    else:
        (found,) = source.named([PageQuery((bare_title(target.title or ""),), description=target.title or "")], LIMIT)
        titled = [page for page in found if page.title == target.title]
        redirected = [page for page in found if target.title in page.aliases]
        page = titled[0] if titled else redirected[0] if len(redirected) == 1 else None
    return Target(target.language, page.title, page.qid) if page else target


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
