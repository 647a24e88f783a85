"""What the linker asks of a Wikipedia, whether it is an index on disk or the live API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ingest.wikipedia.records import Item, Page


@dataclass(frozen=True, slots=True)
class Query:
    """What is known of a subject whose page is sought."""

    names: tuple[str, ...]
    """What its headword calls it, fullest first."""
    synonyms: tuple[str, ...] = ()
    description: str = ""
    """Words and years that tell it from its namesakes."""


def has_lead(page: Page) -> bool:
    """Whether its text says enough to tell what it is about."""
    return len(page.text) >= 30


class PageSource(Protocol):
    """The answer to a query never depends on the queries that are asked with it."""

    def named(self, queries: Sequence[Query], limit: int) -> list[list[Page]]:
        """For each query, the pages that bear one of its names; of too many, those that fit its description best."""

    def search(self, queries: Sequence[Query], limit: int) -> list[list[Page]]:
        """For each query, the best pages with a near name or a text that fits. This costs more than `named`."""

    def page_of(self, qid: str) -> Page | None:
        """The page on an item."""

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        """Wikidata's facts, by the id that was asked for. Unknown items are left out."""


class SourceLocation(Protocol):
    """Where a source is. It is small and picklable, so that a worker process can open the source for itself."""

    @property
    def parallel(self) -> bool:
        """Whether several processes may use the source at once."""

    def open(self) -> PageSource:
        """The source, which is opened once a process."""

    def notice(self, divisions: int) -> str | None:
        """What the user should know before so many divisions are looked up, if that will take long."""
