"""A feature is a small function over all rows of a batch. Its name is what the user reads as evidence."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from align.arrays import Values

Given = TypeVar("Given")


@dataclass(frozen=True, slots=True)
class Feature(Generic[Given]):
    measure: Callable[[Given], Values]
    sign: int
    """Fitting may weaken a feature to nothing, but never turn it round."""
    prior: float
    """Its weight until the data say otherwise. Labelled data seldom show a clash of dates, and never prominence."""

    @property
    def name(self) -> str:
        return self.measure.__name__.replace("_", " ")


def speaks_for(prior: float = 0) -> Callable[[Callable[[Given], Values]], Feature[Given]]:
    return lambda measure: Feature(measure, 1, prior)


def speaks_against(prior: float = 0) -> Callable[[Callable[[Given], Values]], Feature[Given]]:
    return lambda measure: Feature(measure, -1, prior)
