"""The share of findings that are wrong, with its interval."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from kg.graph.audit.records import Answer

LEVEL = 0.95


@dataclass(frozen=True, slots=True)
class ErrorRate:
    stratum: str
    """This is `all`, a range of confidence or, for changes, their direction."""
    in_graph: int
    drawn: int
    right: int
    wrong: int
    cannot_tell: int
    share_wrong: float | None = None
    low: float | None = None
    high: float | None = None
    """The share and its 95% interval are of the findings that were judged right or wrong, if there are any."""

    @classmethod
    def of(cls, stratum: str, in_graph: int, answers: Sequence[Answer | None]) -> "ErrorRate":
        tally = Counter(answers)
        counts = in_graph, len(answers), tally["right"], tally["wrong"], tally["cannot tell"]
        if not (judged := tally["right"] + tally["wrong"]):
            return cls(stratum, *counts)
        return cls(stratum, *counts, tally["wrong"] / judged, *wilson_interval(tally["wrong"], judged))

    @property
    def judged(self) -> int:
        return self.right + self.wrong

    @property
    def share_in_words(self) -> str:
        return "" if self.share_wrong is None else f"{self.share_wrong:.1%}"

    @property
    def interval_in_words(self) -> str:
        return "" if self.share_wrong is None else f"{self.low:.1%} to {self.high:.1%}"


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Give Wilson's score interval, which stays sound for small samples and for shares near 0 or 1.

    SciPy has it too, but takes longer to load than a whole audit does.
    """
    z = NormalDist().inv_cdf((1 + LEVEL) / 2)
    centre = (count + z**2 / 2) / (total + z**2)
    radius = z * sqrt(count * (total - count) / total + z**2 / 4) / (total + z**2)
    return (centre - radius if count else 0.0), (centre + radius if count < total else 1.0)
