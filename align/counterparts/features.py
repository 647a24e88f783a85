"""The evidence that two divisions are about the same thing. The more of a feature, the likelier that is."""

import numpy as np

from align.counterparts.pairs import Pairs
from align.wording import Values


def same_word(pairs: Pairs) -> Values:
    return pairs.each(lambda one, other: one.division.word == other.division.word)


def shared_wording(pairs: Pairs) -> Values:
    return np.sqrt(pairs.overlap)


def no_better_rival(pairs: Pairs) -> Values:
    return np.minimum(np.sqrt(pairs.overlap) - np.sqrt(pairs.best_rival(pairs.overlap)), 0)


FEATURES = (same_word, shared_wording, no_better_rival)
