"""Precision, recall and F1."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """Of `rows` cases, `true` call for a finding; `made` findings were made, and `right` of them are right."""

    rows: int
    true: int
    made: int
    right: int

    @classmethod
    def of(cls, truth: Sequence[bool], predicted: Sequence[bool]) -> "Score":
        right = sum(true and made for true, made in zip(truth, predicted, strict=True))
        return cls(len(truth), sum(truth), sum(predicted), right)

    @property
    def precision(self) -> float | None:
        return self.right / self.made if self.made else None

    @property
    def recall(self) -> float | None:
        return self.right / self.true if self.true else None

    @property
    def f1(self) -> float | None:
        return f1_score(self.right, self.made + self.true)


def f1_score(right: int, made_and_true: int) -> float | None:
    return 2 * right / made_and_true if made_and_true else None
