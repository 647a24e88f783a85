"""What merging needs to know of a division. A graph keeps it, so that a decision's effect can be shown at once."""

from typing import NamedTuple

from align.counterparts.passages import is_stub
from ingest.records import Division


class Member(NamedTuple):
    word: str
    name: str
    is_stub: bool
    refers: bool
    """It only refers the reader elsewhere."""
    born: int | None
    died: int | None


def member_of(division: Division) -> Member:
    name = division.names[0] if division.names else division.word
    return Member(division.word, name, is_stub(division), bool(division.see), division.facts.born, division.facts.died)
