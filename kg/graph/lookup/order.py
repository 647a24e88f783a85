"""An edition's articles in the order of its files, which is the book's."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ingest.articles.coverage import sort_key
from ingest.records import Edition, Gap
from kg.graph.store.graph import StoredGraph


class Heading(NamedTuple):
    entry: str
    headword: str
    gap_before: Gap | None
    """The files lack what the book has between the article before and this one."""


class BookOrder:
    """Holds an edition's ids and headwords. A position counts from 0."""

    def __init__(self, edition: Edition, articles: Iterable[tuple[str, str]]) -> None:
        self._entries: list[str] = []
        self._headwords: list[str] = []
        for entry, headword in articles:
            self._entries.append(entry)
            self._headwords.append(headword)
        self._gaps = {(gap.after, gap.before): gap for gap in edition.gaps}

    def __len__(self) -> int:
        return len(self._entries)

    def position_of(self, entry: str) -> int:
        return self._entries.index(entry)

    def heading(self, position: int) -> Heading | None:
        if not 0 <= position < len(self):
            return None
        headword = self._headwords[position]
        gap = self._gaps.get((self._headwords[position - 1], headword)) if position else None
        return Heading(self._entries[position], headword.rstrip(",;:"), gap)

    def open_at(self, text: str) -> int:
        """Find the first headword that begins with the text, or else the place where the alphabet would have it."""
        beginning = text.casefold()
        for position, headword in enumerate(self._headwords):
            if headword.casefold().startswith(beginning):
                return position
        return min(bisect_left(self._headwords, sort_key(text), key=sort_key), len(self) - 1)


_orders: WeakKeyDictionary[StoredGraph, dict[str, BookOrder]] = WeakKeyDictionary()


def book_order(graph: StoredGraph, edition: Edition) -> BookOrder | None:
    """Read an edition's order, once for each open graph. A graph of format 1 has not kept it."""
    if not graph.notes.proposals:
        return None
    orders = _orders.setdefault(graph, {})
    if edition.id not in orders:
        orders[edition.id] = BookOrder(edition, graph.notes.headwords(edition.id))
    return orders[edition.id]
