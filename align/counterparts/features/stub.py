"""Evidence on a stub and the article that it refers to."""

import numpy as np

from align.arrays import Values
from align.counterparts.pairs import PairBatch
from align.encoders.bags import MAX_WEIGHT, bags
from align.scoring.features import speaks_for


@speaks_for(prior=1)
def rare_target(pairs: PairBatch) -> Values:
    """An everyday word heads a broad article, which stubs point into. A rare word heads one on a single thing."""
    rarities = bags((division.word for division in pairs.divisions), pairs.language).weights
    return np.asarray(np.minimum(rarities[pairs.earlier], MAX_WEIGHT) / 2)
