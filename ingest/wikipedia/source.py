"""Defines what the linker asks of a Wikipedia, whether it is an index on disk or the live API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ingest.wikipedia.records import Item, Page

_MIN_LEAD_LENGTH = 30


@dataclass(frozen=True, slots=True)
class PageQuery:
    """Holds what is known of a subject whose page is sought."""

    names: tuple[str, ...]
    """Its headword gives these names; the fullest is first."""
    synonyms: tuple[str, ...] = ()
    description: str = ""
    """These words and years tell it from its namesakes."""
    meanings: tuple[str, ...] = ()
    """Its description fits these modern words."""
    latitude: float | None = None


def has_lead(page: Page) -> bool:
    """Tell whether a page's text is long enough to say what it is about."""
    return len(page.text) >= _MIN_LEAD_LENGTH


class PageSource(Protocol):
    """The answer to a query never depends on the queries that are asked with it."""

    @property
    def searches_quickly(self) -> bool:
        """Tell whether a search for every division costs little."""

    def named(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        """Find the pages that bear one of each query's names; of too many, those that fit its description best."""

    def search(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        """Find each query's best pages with a near name or a text that fits."""

    def page_of(self, qid: str) -> Page | None:
        """Return the page about a Wikidata item."""

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        """Return Wikidata's facts, by the id that was asked for. Unknown items are left out."""


class SourceLocation(Protocol):
    """Says where a source is. It is small and picklable, so that a worker process can open the source for itself."""

    @property
    def parallel(self) -> bool:
        """Tell whether several processes may use the source at once."""

    def open(self) -> PageSource:
        """Open the source, once in each process."""

    def notice(self, divisions: int) -> str | None:
        """Word a warning if looking up so many divisions will take long."""
