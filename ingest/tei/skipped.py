"""An account of the text that is in no article."""

from dataclasses import dataclass, replace
from typing import Literal

Reason = Literal[
    "front or back matter",
    "taken for front or back matter by its heading",
    "headings",
    "body text outside any article",
    "unknown entities",
]
_SAMPLE = 70


@dataclass(frozen=True, slots=True)
class Skipped:
    """All that was left out of a work for one reason."""

    reason: Reason
    passages: int
    characters: int
    place: str
    """This names the file and the line of the first passage."""
    sample: str

    @property
    def is_loss(self) -> bool:
        """Tell whether a reader of the articles may miss it, so that a build should warn."""
        return self.reason not in ("front or back matter", "headings")

    def __str__(self) -> str:
        amount = f"{self.characters:,} characters in {self.passages:,} {'place' if self.passages == 1 else 'places'}"
        return f"{self.reason} ({amount}), first at {self.place}: “{self.sample}”"


class SkipTally:
    def __init__(self) -> None:
        self.by_reason: dict[Reason, Skipped] = {}

    def add(self, reason: Reason, text: str, file: object, line: int | None = None) -> None:
        if not any(map(str.isalnum, text)):
            return
        text = " ".join(text.split())
        if earlier := self.by_reason.get(reason):
            skipped = replace(earlier, passages=earlier.passages + 1, characters=earlier.characters + len(text))
        else:
            sample = text if len(text) <= _SAMPLE else text[:_SAMPLE] + "…"
            skipped = Skipped(reason, 1, len(text), f"{file}, line {line}" if line else str(file), sample)
        self.by_reason[reason] = skipped
