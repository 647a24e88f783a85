"""Reads a gold table of all that some articles state."""

from pathlib import Path
from typing import NamedTuple

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.statements.properties import NUMERIC, WIKIDATA
from ingest.tables.overrulings import parse_number
from ingest.tables.reading import read_table

KINDS = ("person", "figure", "place", "other")
CHOICES = {"kind": KINDS, "gender": ("female", "male")}


class GoldStatement(NamedTuple):
    division: DivisionKey
    property: str
    value: str | float
    line: int


def read_gold_statements(file: Path) -> list[GoldStatement]:
    """Read a row for each statement of an article's main division."""
    statements = []
    for row in read_table(file, ("edition", "entry", "property", "value")).rows:
        property, value = row["property"], row["value"]
        if property not in WIKIDATA:
            raise InputError.at(
                file, f"there is no property {property!r}; write one of {', '.join(WIKIDATA)}", row.line
            )
        if not value:
            raise InputError.at(file, "the value is empty", row.line)
        if property in CHOICES and value not in CHOICES[property]:
            raise InputError.at(file, f"the {property} is {value!r}; write {', '.join(CHOICES[property])}", row.line)
        try:
            parsed = parse_number(property, value) if property in NUMERIC else value
        except ValueError as error:
            raise InputError.at(file, f"{property} is {value!r}; write {error}", row.line) from error
        statements.append(GoldStatement(DivisionKey(row["edition"], row["entry"], 1), property, parsed, row.line))
    if not statements:
        raise InputError.at(file, "has no rows")
    return statements
