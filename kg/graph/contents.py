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
    """They are in time order."""
    articles: Sequence[Article]
    alignment: Alignment
    kinds: Mapping[DivisionKey, Kind]
    items: Mapping[str, Item]
    """These are the linked items, their classes and their countries."""
    leads: Mapping[Target, str]
    """The leads of each link's best few candidates are shown in review, and exported only on request."""
    method: str
    corrections: str | None = None
    """This is the path of the user's corrections file."""
