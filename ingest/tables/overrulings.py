"""Decisions on what the program has read from a text: statements, kinds, cross-references, splits and usages."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple

from ingest.records import DivisionKey
from ingest.statements.properties import NUMERIC, WIKIDATA
from ingest.tables.quotes import Quote
from ingest.tables.reading import whole_number
from ingest.text.folding import fold

Value = str | int | float
TextVerdict = Literal[
    "states",
    "does not state",
    "means",
    "refers to",
    "no reference",
    "article",
    "no article",
    "division",
    "no division",
    "used in",
    "not used in",
]

ON_REFERENCES = frozenset({"refers to", "no reference"})
ON_ARTICLES = frozenset({"article", "no article"})
ON_DIVISIONS = frozenset({"division", "no division"})
ON_SPLITS = ON_ARTICLES | ON_DIVISIONS
ON_ENTRIES = ON_REFERENCES | ON_SPLITS
"""The words of these are sought in the whole entry as printed, since a split may hand them to another article."""
ON_USAGES = frozenset({"used in", "not used in"})
USED_IN = "used_in"
"""Decisions on usages have this property. Its value is the edition that does or does not use a division's meaning."""

STATED_KINDS = ("person", "figure", "place")
CHOICES = {"kind": (*STATED_KINDS, "object", "abstract"), "gender": ("female", "male")}
"""These properties have fixed values, and a person may give them without a passage."""
NO_GENDER = "none"
SINGLE_VALUED = frozenset({*CHOICES, *NUMERIC, "meridian"})
RANGES = {"latitude": (-90, 90), "longitude": (-180, 360), "population": (0, 10**10)}
YEARS = (-9999, 9999)
DEGREES = ("latitude", "longitude")
MAX_VALUE = 200
IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*")


class Spot(NamedTuple):
    """Where a quote stands in the text of a division's article. A headword that the text lacks lies before 0."""

    division: DivisionKey
    start: int
    end: int
    headword: str = ""
    """It is given where the words were sought in a whole entry, which may hold several articles."""

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class Overruling(NamedTuple):
    """What a decision on a text says, besides its verdict and the articles that it names."""

    property: str = ""
    value: Value | None = None
    """With the verdict `states`, None says that the subject has no gender. With `means`, this is the name."""
    quote: Quote | None = None
    spot: Spot | None = None
    """It is known once the decision has been placed."""


def is_statement(said: Overruling) -> bool:
    """Tell whether the graph has statements of this form. None says that a subject is a thing or has no gender."""
    return said.value is not None and (said.property != "kind" or said.value in STATED_KINDS)


def is_same_value(one: Value | None, other: Value | None) -> bool:
    return fold(one) == fold(other) if isinstance(one, str) and isinstance(other, str) else one == other


def parse_value(property: str, text: str) -> Value:
    """Read a statement's value as a person types it, or raise ValueError with what it should be."""
    text = " ".join(text.split())
    if choices := CHOICES.get(property):
        choice = "place" if text.lower() == "location" else text.lower()
        if choice not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return choice
    if property in NUMERIC:
        return parse_number(property, text)
    if not text or len(text) > MAX_VALUE or not text.isprintable():
        raise ValueError(f"a name or noun of 1 to {MAX_VALUE} characters")
    return text


def parse_property(text: str) -> str:
    """Read a property's name, or raise ValueError with what it should be."""
    if (property := "_".join(text.lower().split())) not in WIKIDATA:
        raise ValueError(f"one of {', '.join(WIKIDATA)}")
    return property


def parse_number(property: str, text: str) -> int | float:
    """Read a numeric property's value, or raise ValueError with what it should be."""
    least, most = RANGES.get(property, YEARS)
    if property == "population" and (grouped := IN_THOUSANDS.fullmatch(text)):
        text = text.replace(grouped[1], "")
    with suppress(ValueError):
        number = float(text.replace(",", ".")) if property in DEGREES else whole_number(text)
        if least <= number <= most:
            return number
    form = "decimal degrees" if property in DEGREES else "a whole number"
    raise ValueError(f"{form}, from {least} to {most}")
