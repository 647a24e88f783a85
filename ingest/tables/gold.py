"""Reads gold tables, which say which page an article is about, or whether two articles are about the same thing."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.tables.reading import Row, read_table, whole_number

NO_PAGE, UNCLEAR = "NIL", "?"
ANSWERS = {
    **dict.fromkeys(("1", "1.0", "1,0", "true", "yes"), True),
    **dict.fromkeys(("0", "0.0", "0,0", "false", "no"), False),
}


@dataclass(frozen=True, slots=True)
class GoldLink:
    division: DivisionKey
    target: str | None
    """This is a page's title or an item's id, or None if no page is about the division. `A|B` allows either."""
    slice: str = ""
    line: int = 0


def is_named_by(target: str, title: str | None, qid: str | None) -> bool:
    """Tell whether a gold row's target names this page or item. No title has a `|` in it."""
    return any(name.strip() in (title, qid) for name in target.split("|"))


def read_gold(file: Path) -> list[GoldLink]:
    """Read the rows that can be scored. A row is on an article's main division unless it has a `number`."""
    rows: dict[DivisionKey, GoldLink] = {}
    for row in read_table(file, ("edition", "entry", "target")).rows:
        if not row["target"]:
            raise InputError.at(file, f"the target is empty; write a title, {NO_PAGE} or {UNCLEAR}", row.line)
        number = _division_number(file, row)
        if row["target"] != UNCLEAR:
            # Not `Nil`, which is a river.
            target = None if row["target"] in (NO_PAGE, NO_PAGE.lower()) else " ".join(row["target"].split())
            gold = GoldLink(DivisionKey(row["edition"], row["entry"], number), target, row["slice"], row.line)
            if (first := rows.setdefault(gold.division, gold)).target != target:
                raise InputError.at(file, f"gives another target than line {first.line} for that entry", row.line)
    if not rows:
        raise InputError.at(file, "has no row with a target")
    return list(rows.values())


def _division_number(file: Path, row: Row) -> int:
    with suppress(ValueError):
        if (number := whole_number(row["number"] or "1")) > 0:
            return number
    raise InputError.at(file, f"the number {row['number']!r} is not a whole number from 1 up", row.line)


@dataclass(frozen=True, slots=True)
class GoldPair:
    one: DivisionKey
    other: DivisionKey
    same: bool
    line: int = 0


def read_pairs(file: Path) -> list[GoldPair]:
    """Read the rows whose answer is not `?`. Each is on two articles' main divisions."""
    pairs: dict[frozenset[DivisionKey], GoldPair] = {}
    for row in read_table(file, ("edition_a", "entry_a", "edition_b", "entry_b", "same")).rows:
        if row["same"] == UNCLEAR:
            continue
        if (same := ANSWERS.get(row["same"].lower())) is None:
            raise InputError.at(file, f"same is {row['same']!r}; write 1, 0 or ?", row.line)
        one, other = (DivisionKey(row[f"edition_{side}"], row[f"entry_{side}"], 1) for side in "ab")
        first = pairs.setdefault(frozenset((one, other)), GoldPair(one, other, same, row.line))
        if first.same != same:
            raise InputError.at(file, f"gives another answer than line {first.line} for that pair", row.line)
    if not pairs:
        raise InputError.at(file, "has no row with an answer")
    return list(pairs.values())
