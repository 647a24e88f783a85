"""What an audit draws, and what a person says of it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from ingest.records import DivisionKey

Subject = Literal["links", "statements", "changes"]
Answer = Literal["right", "wrong", "cannot tell"]


@dataclass(frozen=True, slots=True)
class Design:
    """Says which sample is drawn. With the same seed, a larger sample begins with the smaller one."""

    size: int = 100
    seed: int = 0
    edition: str = ""
    property: str = ""
    """If these are given, it is drawn only from that edition's findings, and from the statements of that property."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A link, a statement or a change, as the graph has it now."""

    name: str
    """It decides the finding's place in the random order."""
    stratum: str
    confidence: float | None
    """A change has none."""
    division: DivisionKey
    headword: str
    claim: str
    passage: str
    fingerprint: str
    """This is a digest of the claim and its text. A verdict holds for as long as they stay the same."""


@dataclass(frozen=True, slots=True)
class Sample:
    findings: tuple[Finding, ...]
    strata: dict[str, int]
    """It counts all the graph's findings of the subject."""


@dataclass(frozen=True, slots=True)
class Verdict:
    subject: Subject
    name: str
    headword: str
    claim: str
    fingerprint: str
    answer: Answer
    author: str
    time: datetime
    comment: str = ""
