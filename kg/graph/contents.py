"""Everything that a build hands to the graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from align.records import Alignment, Kind
from ingest.records import Article, DivisionKey, Edition, Target
from ingest.wikipedia.records import Item


@dataclass(frozen=True, slots=True)
class Contents:
    base: str
    editions: Sequence[Edition]
    """In time order."""
    articles: Sequence[Article]
    alignment: Alignment
    kinds: Mapping[DivisionKey, Kind]
    items: Mapping[str, Item]
    """The linked items, and their classes and countries."""
    leads: Mapping[Target, str]
    """Of each link's best few candidates: shown in review, and exported only on request."""
    method: str
    corrections: str | None = None
    """Where the user's corrections file is."""
