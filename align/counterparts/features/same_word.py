"""Evidence on two divisions under the same word, which are judged beside their namesakes."""

import numpy as np
from rapidfuzz.fuzz import ratio

from align.arrays import Values
from align.counterparts.features.common import many_namesakes
from align.counterparts.pairs import PairBatch
from align.scoring.features import speaks_against, speaks_for

CLEAR_LEAD = 0.3


@speaks_for(prior=1)
def share_of_letters(pairs: PairBatch) -> Values:
    """Runs of letters find a word in a compound, or through a misprint."""
    return 2 * np.sqrt(pairs.letter_overlap)


@speaks_for(prior=1)
def same_field(pairs: PairBatch) -> Values:
    return pairs.same_field


@speaks_against(prior=1)
def behind_a_rival(pairs: PairBatch) -> Values:
    return 2 * np.maximum(-pairs.lead, 0)


@speaks_for(prior=1)
def ahead_of_rivals(pairs: PairBatch) -> Values:
    """A clear lead makes up for the number of rivals."""
    return np.clip(pairs.lead / CLEAR_LEAD, 0, 1) * many_namesakes(pairs)


@speaks_against(prior=1)
def letters_differ(pairs: PairBatch) -> Values:
    """The words share a lossy key. A letter in a long word is a respelling, in a short one often another word."""
    return pairs.each(lambda one, other: 100 - ratio(one.word.lower(), other.word.lower())) / 20
