"""Evidence from competition: of pages for one division, and of the divisions under one word for one page."""

from dataclasses import dataclass

import numpy as np

from align.arrays import Rows, Values, best_other
from align.links.network import probabilities
from align.scoring.features import speaks_against, speaks_for


@dataclass(frozen=True, slots=True)
class FirstPass:
    scores: Values
    division: Rows
    homograph_group: Rows


@speaks_for()
def ahead_of_the_other_pages(first: FirstPass) -> Values:
    return np.clip(first.scores - best_other(first.scores, first.division), 0, 3) / 3


@speaks_against()
def homograph_claims_the_page(first: FirstPass) -> Values:
    shares = probabilities(first.scores, first.division)
    claimed = np.bincount(first.homograph_group, shares)[first.homograph_group]
    return 1.5 * np.log1p(np.maximum(claimed - shares, 0))


@speaks_against()
def homograph_fits_the_page_better(first: FirstPass) -> Values:
    return np.clip(best_other(first.scores, first.homograph_group) - first.scores, 0, 4) / 2


@speaks_for()
def ahead_of_the_homographs(first: FirstPass) -> Values:
    return np.clip(first.scores - best_other(first.scores, first.homograph_group), 0, 2) / 2
