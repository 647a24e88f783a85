"""What a person has decided on a link, a pair of counterparts or a text.

`align.concepts.rulings` says which decisions hold.
"""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from ingest.records import DivisionKey, Target
from ingest.storage.cache import text_digest
from ingest.tables import sssom
from ingest.tables.anchors import Anchor
from ingest.tables.overrulings import (
    ON_REFERENCES,
    Overruling,
    TextVerdict,
)
from ingest.text.folding import bare_letters

Verdict = Literal["right", "wrong", "no match", "same as", "different from"] | TextVerdict
SETTLING = frozenset({"right", "no match"})
"""These verdicts say what a division is about. The others may leave that open."""
MEANS, REFERS_TO, HAS = (f"{sssom.READING}{name}" for name in ("means", "refers_to", "has"))
PARTS: dict[tuple[str, bool], Verdict] = {
    (f"{sssom.READING}article", False): "article",
    (f"{sssom.READING}article", True): "no article",
    (f"{sssom.READING}division", False): "division",
    (f"{sssom.READING}division", True): "no division",
    (f"{sssom.READING}reference", True): "no reference",
}
"""These are the verdicts of the predicate `reading:has`, by its object and by whether it is denied."""
PART_OF = {verdict: part for (part, _), verdict in PARTS.items()}
DENYING = frozenset(
    {"wrong", "different from", "does not state", "no article", "no division", "no reference", "not used in"}
)


class DivisionRef(NamedTuple):
    """A division, with its article's headword and its anchor, by which it is found when its id has changed."""

    key: DivisionKey
    headword: str = ""
    anchor: Anchor | None = None


class Unmarked(NamedTuple):
    """What is left to go by in a row of the program's that does not record how it was exported, as in format 1."""

    confidence: str
    has_item_source: bool


@dataclass(frozen=True, slots=True)
class Correction:
    """`right` (also for "this one instead") and `wrong` name a topic; `same as` and `different from` a division.

    The other verdicts are on a text, and have an `overruling`. Of them, `means`, `refers to` and `used in` name
    a division, if there is one.
    """

    subject: DivisionRef
    decision: Verdict
    target: Target | None = None
    other: DivisionRef | None = None
    comment: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    time: datetime | None = field(default=None, compare=False)
    date: str = field(default="", compare=False)
    """The day is kept as it was written, since a spreadsheet may have changed its form."""
    withdrawn: str = field(default="", compare=False)
    """If it was taken back, this says by whom and when."""
    label: str = field(default="", compare=False)
    """This is what the row calls its object."""
    file: Path | None = field(default=None, compare=False)
    line: int = field(default=0, compare=False)
    exported: bool = False
    """The row is the program's, and nothing shows that a person has changed it."""
    unmarked: Unmarked | None = field(default=None, compare=False)
    overruling: Overruling | None = None

    @property
    def division(self) -> DivisionKey:
        """Name the division that it bears on. Words of a printed entry may stand in another than its subject."""
        return self.overruling.spot.division if self.overruling and self.overruling.spot else self.subject.key

    @property
    def shown_subject(self) -> DivisionRef:
        """Cite the division as a reader knows it. The row on a run-in article's reference names its host."""
        spot = self.overruling and self.overruling.spot
        return DivisionRef(spot.division, spot.headword) if spot and self.decision in ON_REFERENCES else self.subject

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.file else "A correction"

    @property
    def cited(self) -> tuple[DivisionRef, ...]:
        return (self.subject, self.other) if self.other else (self.subject,)

    @property
    def claim(self) -> str:
        """Word what the row says, in a form that no spreadsheet changes."""
        claim = f"{sssom.division_curie(self.subject.key)} {self.decision} {self.object_id}"
        return f"{claim} {self.predicate_id} {bare_letters(self.passage)}" if self.overruling else claim

    @property
    def is_denial(self) -> bool:
        return self.decision in DENYING

    @property
    def passage(self) -> str:
        return self.overruling.quote.cell if self.overruling and self.overruling.quote else ""

    @property
    def predicate_id(self) -> str:
        if not self.overruling:
            return "skos:exactMatch" if self.other else "skos:closeMatch"
        if self.overruling.property:
            return f"{sssom.READING}{self.overruling.property}"
        return {"means": MEANS, "refers to": REFERS_TO}.get(self.decision, HAS)

    @property
    def stated_value(self) -> str:
        """Give the value of the statement that it makes or rejects, if there is one."""
        said = self.overruling
        return str(said.value) if said and said.property and said.value is not None else ""

    @property
    def object_id(self) -> str:
        if self.decision in PART_OF:
            return PART_OF[self.decision]
        if self.other:
            return sssom.division_curie(self.other.key)
        if self.stated_value:
            return sssom.value_curie(self.stated_value)
        return sssom.target_curie(self.target) if self.target else sssom.NO_MATCH

    @property
    def id(self) -> str:
        """Identify the row wherever it stands in its file."""
        return text_digest(f"{self.claim} {self.author} {self.time or self.line}")
