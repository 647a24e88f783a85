"""What is compared: the divisions that one edition has under one word."""

from dataclasses import dataclass
from typing import NamedTuple

from ingest.records import Division

BRIEF = 40


@dataclass(frozen=True, slots=True)
class Passage:
    """A division with what a comparison needs of its article."""

    division: Division
    language: str
    text: str


class Proposal(NamedTuple):
    """Two sets of namesakes, compared as a whole so that each pair is judged beside its rivals.

    Within one edition, `later` is a stub and `earlier` what it refers to.
    """

    earlier: tuple[Passage, ...]
    later: tuple[Passage, ...]
    contested: bool = False
    """The words differ although one of the editions has both."""


def is_stub(division: Division) -> bool:
    """It refers the reader elsewhere, or says hardly more than another name."""
    return bool(division.see) or len(division.opening) <= BRIEF
