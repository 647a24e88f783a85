"""Arrays with one value for each row of a batch."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Values = NDArray[np.floating[Any]]


def best_other(values: Values, groups: Rows) -> Values:
    """For each row, the highest value of another row in its group; minus infinity if it is alone."""
    first, second = np.full((2, groups.max(initial=0) + 1), -np.inf)
    np.maximum.at(first, groups, values)
    leads = values == first[groups]
    np.maximum.at(second, groups[~leads], values[~leads])
    alone = np.bincount(groups, leads)[groups] == 1
    return np.asarray(np.where(leads & alone, second[groups], first[groups]))
