"""Tables that say which page each article is about."""

from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.tables import read_table

NO_PAGE, UNCLEAR = "NIL", "?"


@dataclass(frozen=True, slots=True)
class GoldLink:
    division: DivisionKey
    target: str | None
    """A page's title or an item's id; None if no page is about it."""
    slice: str = ""
    line: int = 0


def read_gold(file: Path) -> list[GoldLink]:
    """The rows that can be scored. A row is on an article's main division unless it has a `number`."""
    rows: dict[DivisionKey, GoldLink] = {}
    for row in read_table(file, ("edition", "entry", "target")).rows:
        if not row["target"]:
            raise InputError.at(file, f"the target is empty; write a title, {NO_PAGE} or {UNCLEAR}", row.line)
        if not (number := row["number"] or "1").isdecimal():
            raise InputError.at(file, f"the number {number!r} is not a whole number", row.line)
        if row["target"] != UNCLEAR:
            # Not `Nil`, which is a river.
            target = None if row["target"] in (NO_PAGE, NO_PAGE.lower()) else row["target"]
            gold = GoldLink(DivisionKey(row["edition"], row["entry"], int(number)), target, row["slice"], row.line)
            if (first := rows.setdefault(gold.division, gold)).target != target:
                raise InputError.at(file, f"gives another target than line {first.line} for that entry", row.line)
    if not rows:
        raise InputError.at(file, "has no row with a target")
    return list(rows.values())
