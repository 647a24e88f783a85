"""Tables that say whether two articles are about the same thing."""

from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.tables import read_table

ANSWERS = dict.fromkeys(("1", "1.0", "1,0", "true", "yes"), True) | dict.fromkeys(
    ("0", "0.0", "0,0", "false", "no"), False
)


@dataclass(frozen=True, slots=True)
class GoldPair:
    """On two articles' main divisions."""

    one: DivisionKey
    other: DivisionKey
    same: bool
    line: int = 0


def read_pairs(file: Path) -> list[GoldPair]:
    """The rows that can be scored: those whose answer is not `?`."""
    pairs: dict[frozenset[DivisionKey], GoldPair] = {}
    for row in read_table(file, ("edition_a", "entry_a", "edition_b", "entry_b", "same")).rows:
        if row["same"] == "?":
            continue
        if (same := ANSWERS.get(row["same"].lower())) is None:
            raise InputError.at(file, f"same is {row['same']!r}; write 1, 0 or ?", row.line)
        one, other = (DivisionKey(row[f"edition_{side}"], row[f"entry_{side}"], 1) for side in "ab")
        if (first := pairs.setdefault(frozenset((one, other)), GoldPair(one, other, same, row.line))).same != same:
            raise InputError.at(file, f"gives another answer than line {first.line} for that pair", row.line)
    if not pairs:
        raise InputError.at(file, "has no row with an answer")
    return list(pairs.values())
