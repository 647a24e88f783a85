"""A feature is a small function with one value for each row of a batch. Its name is what the user reads as evidence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, TypeVar

import numpy as np

from align.arrays import Values

Batch = TypeVar("Batch")

ROMAN_NUMERAL = re.compile(r"\b[IVX]+\b")
"""The Roman numeral in a name such as `Charles VI`. L, C, D and M are far more often initials."""


@dataclass(frozen=True, slots=True)
class Feature(Generic[Batch]):
    measure: Callable[[Batch], Values]
    sign: int
    """Fitting may weaken a feature to nothing, but never turn it round."""
    prior: float
    """Its weight until the data say otherwise. Labelled data seldom show a clash of dates, and never prominence."""

    def __call__(self, batch: Batch) -> Values:
        return self.measure(batch)

    @property
    def name(self) -> str:
        return self.measure.__name__.replace("_", " ")


def speaks_for(prior: float = 0) -> Callable[[Callable[[Batch], Values]], Feature[Batch]]:
    return lambda measure: Feature(measure, 1, prior)


def speaks_against(prior: float = 0) -> Callable[[Callable[[Batch], Values]], Feature[Batch]]:
    return lambda measure: Feature(measure, -1, prior)


def features_in(*modules: ModuleType) -> tuple[Feature[Any], ...]:
    """Collect the features of these modules, in the order of their definition."""
    return tuple(value for module in modules for value in vars(module).values() if isinstance(value, Feature))


def feature_matrix(features: Sequence[Feature[Batch]], batch: Batch) -> Values:
    """Measure one column for each feature, signed so that a greater value always speaks for the row."""
    return np.column_stack([feature.sign * feature(batch) for feature in features])
