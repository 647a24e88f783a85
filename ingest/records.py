"""An encyclopedia as records: an edition has articles, and an article has divisions."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Form = Literal["full", "stub", "fragment"]
Gender = Literal["female", "male"]


class Gap(NamedTuple):
    """A stretch of the alphabet that the printed work had and its files lack."""

    after: str
    before: str
    """These two are the headwords on either side of it."""
    reason: str
    """What shows it, in words that the user reads."""


UNDETERMINED = "und"
"""This is the tag of an unknown language. Its file's contents hold for every language."""


@dataclass(frozen=True, slots=True)
class Edition:
    id: str
    title: str
    language: str
    """The language of the headwords, as a BCP 47 tag; `und` if unknown or mixed."""
    year: int | None = None
    """When the printed work began to appear."""
    last_year: int | None = None
    series: str | None = None
    coverage: tuple[tuple[str, str], ...] = ()
    """The stretches of the alphabet that the files hold, each as its first and last sort key."""
    gaps: tuple[Gap, ...] = ()
    """The holes between those stretches."""
    meridian: str | float | None = None
    """The manifest says that longitudes count from here: a name, or degrees east of Greenwich."""
    is_damaged: bool = False
    """The files often run articles together, so they may lack single articles even inside their coverage."""


class Mark(NamedTuple):
    """A stretch of an entry's text that the markup singles out."""

    kind: Literal[
        "headword", "sense", "entry", "emphasis", "reference", "quotation", "person", "place", "note", "field"
    ]
    start: int
    end: int
    value: str = ""
    """A sense's number, a nested entry's headword, a reference's target id, an emphasis's look, or a subject label."""


@dataclass(frozen=True, slots=True)
class Entry:
    """An article as the TEI reader found it, before its wording is understood."""

    id: str
    """The `xml:id` if that is unique in the edition, and else the headword with its homograph number."""
    headword: str
    text: str
    """The text as printed, in NFC. A newline parts paragraphs; all other white space is one blank."""
    marks: tuple[Mark, ...] = ()
    variants: tuple[str, ...] = ()
    """Further forms of the headword that the markup gives."""
    language: str | None = None
    """It is given only where it differs from the edition's."""
    volume: str | None = None
    page: str | None = None
    signature: str | None = None


@dataclass(frozen=True, slots=True)
class Statement:
    """One thing that a division says of its subject. It is the edition's claim, and may be untrue."""

    property: str
    """One of `ingest.statements.properties.WIKIDATA`."""
    value: str | int | float
    """A name or noun as printed, or a number. Years before Christ, south and west are negative."""
    start: int
    end: int
    """Where the passage that says it stands in the article's text."""
    confidence: float
    """How often statements of this property were read rightly in labelled articles."""


@dataclass(frozen=True, slots=True)
class Facts:
    """A summary for comparing subjects: the life that is stated, and what the opening mentions. 44 BC is -44."""

    born: int | None = None
    died: int | None = None
    years: tuple[int, ...] = ()
    gender: Gender | None = None
    places: tuple[str, ...] = ()
    names: tuple[str, ...] = ()


class DivisionKey(NamedTuple):
    edition: str
    entry: str
    number: int


@dataclass(frozen=True, slots=True)
class Division:
    """The part of an article that is about one thing. Number 1 is the main one."""

    key: DivisionKey
    start: int
    end: int
    """Where it stands in its article's text."""
    word: str
    """The normal form of the word that it gives a sense of; the same under old and new spellings."""
    names: tuple[str, ...]
    """What the headword calls the subject, fullest first, in natural order: `Tycho Brahe`, `Brahe`."""
    opening: str
    """Its first sentences in modern spelling, without the repeated headword."""
    synonyms: tuple[str, ...] = ()
    """Other names that the text gives."""
    qualifier: str = ""
    """What narrows the headword: `Geographie`, `Heraldry`, `Tochter des Pelias`."""
    see: tuple[str, ...] = ()
    """If it only refers the reader elsewhere, the headwords that it names."""
    facts: Facts = Facts()
    statements: tuple[Statement, ...] = ()
    marked_fields: tuple[str, ...] = ()
    """The subject labels that the markup gives it, whether or not they are printed."""

    def stated(self, property: str) -> str | int | float | None:
        """Give the first value that the division states for a property."""
        return next((statement.value for statement in self.statements if statement.property == property), None)


@dataclass(frozen=True, slots=True)
class Reference:
    label: str
    target: str | None = None
    """The id of an article in the same edition; None if it leads nowhere."""
    span: tuple[int, int] | None = None
    """Where the label stands in the article's text."""
    within: str | None = None
    """The index or treatise in which the reader is to look the label up, if it is no article of its own."""


@dataclass(frozen=True, slots=True)
class Article:
    edition: str
    id: str
    headword: str
    language: str
    text: str
    divisions: tuple[Division, ...]
    form: Form = "full"
    references: tuple[Reference, ...] = ()
    quotations: tuple[tuple[int, int], ...] = ()
    """Where the text quotes a use of the word."""
    volume: str | None = None
    page: str | None = None
    signature: str | None = None
    host: str | None = None
    """If it was recovered from inside another article, the id of that one."""

    def division(self, key: DivisionKey) -> Division:
        return self.divisions[key.number - 1]

    def text_of(self, division: Division) -> str:
        return self.text[division.start : division.end]


class Target(NamedTuple):
    """What a division can be linked to: a Wikipedia page, a Wikidata item, or both."""

    language: str
    """It is empty where a person has named only the item."""
    title: str | None
    qid: str | None = None

    def denotes(self, other: "Target | None") -> bool:
        """Tell whether the other has this item or, if this names only a page, this page."""
        if other is None:
            return False
        return self.qid == other.qid if self.qid else (self.language, self.title) == (other.language, other.title)


def in_time_order(editions: Iterable[Edition]) -> list[Edition]:
    """Sort editions by year, with the undated ones last."""
    return sorted(editions, key=lambda edition: (edition.year is None, edition.year or 0, edition.id))


def years_of(editions: Iterable[Edition]) -> dict[str, int]:
    """Map the ids of the editions that have a year to that year."""
    return {edition.id: edition.year for edition in editions if edition.year is not None}
