"""What a dump holds beside pages."""

from dataclasses import dataclass
from typing import NamedTuple

from ingest.wikipedia.records import Item, Page


class Redirect(NamedTuple):
    title: str
    target: str
    to_section: bool = False
    """Then the target is about something broader, and the title is no name of it."""


class Namesakes(NamedTuple):
    """A disambiguation page, or a list of the bearers of a name."""

    title: str
    listed: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entity:
    """A Wikidata item, with its direct superclasses only, and its names in one language."""

    item: Item
    title: str | None = None
    names: tuple[str, ...] = ()
    description: str = ""


Record = Page | Redirect | Namesakes | Entity
