"""Wikipedia's pages and Wikidata's items as records."""

from dataclasses import dataclass
from typing import NamedTuple

from ingest.records import Gender


@dataclass(frozen=True, slots=True)
class Page:
    """A page that a division can be about: never a redirect, a disambiguation page or a list of name bearers."""

    title: str
    text: str = ""
    """The lead, as plain text."""
    qid: str | None = None
    aliases: tuple[str, ...] = ()
    prominence: int | None = None
    """How many pages link here; None if the source does not say."""


@dataclass(frozen=True, slots=True)
class Item:
    """What Wikidata says of a thing, or of a class. Years before Christ are negative: 44 BC is -44."""

    qid: str
    label: str = ""
    classes: tuple[str, ...] = ()
    """What it is an instance of."""
    superclasses: tuple[str, ...] = ()
    """All classes above those, and above itself if it is a class."""
    born: int | None = None
    """Or founded."""
    died: int | None = None
    gender: Gender | None = None
    coordinates: tuple[float, float] | None = None
    """Latitude and longitude on Earth."""
    country: str | None = None
    gnd: str | None = None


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


DumpRecord = Page | Redirect | Namesakes | Entity
