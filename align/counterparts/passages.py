"""What is compared: the divisions that one edition has under one word."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from align.records import Kind
from ingest.records import Division, DivisionKey
from ingest.text.spelling import name_key

Relation = Literal["same word", "other word", "stub"]

MAX_STUB_CHARACTERS = 40


@dataclass(frozen=True, slots=True)
class Passage:
    """A division with what a comparison needs of its article."""

    division: Division
    language: str
    text: str
    kind: Kind | None = None
    """The paper's method does without it."""
    is_fragment: bool = False
    """Its article is a scrap, or breaks off."""


class Proposal(NamedTuple):
    """Two sets of namesakes, compared as a whole so that each pair is judged beside its rivals.

    Within one edition, `later` is a stub and `earlier` what it refers to.
    """

    earlier: tuple[Passage, ...]
    later: tuple[Passage, ...]
    contested: bool = False
    """The words differ although one of the editions has both, or both have a third word that sounds the same."""
    traced: frozenset[DivisionKey] = frozenset()
    """These later divisions reprint an edition in between, so here they are only rivals of the others."""

    @property
    def relation(self) -> Relation:
        earlier, later = self.earlier[0], self.later[0]
        if earlier.division.key.edition == later.division.key.edition:
            return "stub"
        same = name_key(earlier.division.word, earlier.language) == name_key(later.division.word, later.language)
        return "same word" if same else "other word"


def is_stub(division: Division) -> bool:
    """A stub refers the reader elsewhere, or says hardly more than another name."""
    return bool(division.see) or len(division.opening) <= MAX_STUB_CHARACTERS
