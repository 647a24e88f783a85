"""Wikipedia's pages and Wikidata's items as records."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ingest.records import Gender

WikidataOutcome = Literal["asked", "not asked", "failed"]
"""It says whether a build has asked Wikidata for the facts that its page sources lack."""


@dataclass(frozen=True, slots=True)
class Page:
    """A division can be about a page. It is never a redirect, a disambiguation page or a list of name bearers."""

    title: str
    text: str = ""
    """This is the lead, as plain text."""
    qid: str | None = None
    aliases: tuple[str, ...] = ()
    prominence: int | None = None
    """So many pages link here; it is None if the source does not say."""


@dataclass(frozen=True, slots=True)
class Item:
    """Holds what Wikidata says of a thing or a class. Years before Christ are negative: 44 BC is -44."""

    qid: str
    label: str = ""
    classes: tuple[str, ...] = ()
    """It is an instance of these."""
    superclasses: tuple[str, ...] = ()
    """These are all classes above those, and above itself if it is a class."""
    born: int | None = None
    """For a place or an institution, this is the year of its founding."""
    died: int | None = None
    gender: Gender | None = None
    coordinates: tuple[float, float] | None = None
    """These are its latitude and longitude on Earth."""
    country: str | None = None
    """It lies in this country."""
    gnd: str | None = None
    citizenships: tuple[str, ...] = ()


class Redirect(NamedTuple):
    title: str
    target: str
    to_section: bool = False
    """Then the target is about something broader, and the title is no name of it."""


class Namesakes(NamedTuple):
    """Stands for a disambiguation page, or a list of the bearers of a name."""

    title: str
    listed: tuple[str, ...] = ()


class Untitled(NamedTuple):
    """Stands for a document that is left out, since it has no title."""

    line: int


@dataclass(frozen=True, slots=True)
class Entity:
    """Holds a Wikidata item, with its direct superclasses only, and its names in one language."""

    item: Item
    title: str | None = None
    names: tuple[str, ...] = ()
    description: str = ""


DumpRecord = Page | Redirect | Namesakes | Entity | Item | Untitled
