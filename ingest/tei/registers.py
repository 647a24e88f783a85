"""The records of a register of persons, places or organisations, rearranged to read as articles do."""

import re

from ingest.tei.document import Element
from ingest.tei.elements import child_named, flat_text, is_blank, loose_text, name_of
from ingest.tei.vocabulary import WORDS, type_of

REGISTERS = frozenset({"listperson", "listplace", "listorg"})
RECORDS = frozenset({"person", "persongrp", "place", "org"})
_NAMES = ("persname", "placename", "orgname", "geogname", "name")
_OTHER_NAMES = ("head", "label", "settlement", "region", "country")
_DESCRIPTIONS = ("desc", "note", "p", "ab")
_YEAR = re.compile(r"-?\d{1,4}")


def names_of(record: Element) -> list[Element]:
    """Find a record's names, the preferred one first."""
    names = [child for child in record if name_of(child.tag) in _NAMES and flat_text(child)]
    names.sort(key=lambda name: type_of(name) not in WORDS["preferred_names"])
    return names or [child for child in record if name_of(child.tag) in _OTHER_NAMES][:1]


def punctuate(field: Element) -> None:
    """Put in the commas that data leaves out: after a surname that stands first, and between the parts of a place."""
    if len(field) < 2 or not is_blank(loose_text(field)):
        return
    if name_of(field.tag) in ("location", "address", "birth", "death"):
        for part in field[:-1]:
            part.tail = ", "
    elif name_of(field[0].tag) == "surname" and name_of(field[1].tag) == "forename":
        field[0].tail = ", "


def fields_of(record: Element) -> list[Element]:
    """List what a record says beside its names, with the descriptions first, since openings are what is compared."""
    names = names_of(record)
    fields = [child for child in record if child not in names and not _is_bare_date(child)]
    return sorted(fields, key=lambda field: name_of(field.tag) not in _DESCRIPTIONS)


def life_span(record: Element) -> str:
    """Write the years of birth and death as a biography opens with them."""
    born, died = (_year(child_named(record, name)) for name in ("birth", "death"))
    if born and died:
        return f"({born}–{died})"
    return f"(* {born})" if born else f"(† {died})" if died else ""


def _year(event: Element | None) -> str:
    """Give the year of an event, unless it is uncertain or before the common era."""
    if event is None:
        return ""
    dated = (each.get("when") or each.get("when-iso") for each in event.iter())
    stated = next(filter(None, dated), None)
    date = child_named(event, "date")
    year = _YEAR.match(stated) if stated else _YEAR.fullmatch(flat_text(event if date is None else date))
    return str(int(year[0])) if year and int(year[0]) > 0 else ""


def _is_bare_date(field: Element) -> bool:
    return name_of(field.tag) in ("birth", "death") and flat_text(field) == _year(field)
