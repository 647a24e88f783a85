"""Arrays with one value for each row of a batch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Values = NDArray[np.floating[Any]]


class SetComparison(NamedTuple):
    agree: Values
    """1 where the two sets have a member in common."""
    conflict: Values
    """1 where both have members, but none in common."""


def compare_sets(
    sets: Sequence[set[Any]], rows: Rows, other_sets: Sequence[set[Any]], other_rows: Rows
) -> SetComparison:
    """Compare `sets[rows[i]]` with `other_sets[other_rows[i]]` for each row `i`."""
    is_filled = np.fromiter(map(bool, sets), bool)
    other_is_filled = np.fromiter(map(bool, other_sets), bool)
    both = is_filled[rows] & other_is_filled[other_rows]
    pairs = zip(rows[both].tolist(), other_rows[both].tolist(), strict=True)
    agree = np.zeros(len(rows))
    agree[both] = [not sets[one].isdisjoint(other_sets[other]) for one, other in pairs]
    return SetComparison(agree, both - agree)


def best_other(values: Values, groups: Rows) -> Values:
    """Find the highest value of another row in each row's group, or minus infinity if it is alone."""
    first, second = np.full((2, groups.max(initial=0) + 1), -np.inf)
    np.maximum.at(first, groups, values)
    leads = values == first[groups]
    np.maximum.at(second, groups[~leads], values[~leads])
    alone = np.bincount(groups, leads)[groups] == 1
    return np.asarray(np.where(leads & alone, second[groups], first[groups]))
