"""Tells where an f is a long s that was misread, even in a real word such as `fame`."""

import re
from functools import lru_cache
from itertools import product

import numpy as np

from align.arrays import Values
from align.history.misreadings import is_real_word
from ingest.text.folding import modern_type
from ingest.text.speller import UNSEEN_ZIPF, zipf_frequencies
from kg.graph.store.text_index import Form, Integers, TextIndex, form_key

MAX_LONG_S = 5
TELLTALE_ZIPF = 3.5
"""Words of this frequency today, such as `most`, show by their misreadings how a text was read."""
NEARBY_WORDS = 150
EDITION_WEIGHT = 5
"""The rate of misreading near a word is smoothed with so many telltale words at the edition's rate."""
ROUNDS = 10

_INNER_F = re.compile(r"f(?=.)")
"""The long s is no capital, and ends no word."""


def readings(printed: str) -> list[str]:
    """List the words that would be printed so if some long s were misread."""
    first, *pieces = _INNER_F.split(printed)
    if len(pieces) > MAX_LONG_S:
        return []
    choices = product("sf", repeat=len(pieces))
    return [first + "".join(map(str.__add__, letters, pieces)) for letters in choices if "s" in letters]


class LongS:
    """Weighs each place of a real word against its reading with s, by naive Bayes.

    The prior odds come from the two words' frequencies today and from how often the long s is misread nearby. The
    evidence is the word on either side: `the fame time` against `his fame spread`.
    """

    def __init__(self, index: TextIndex, language: str) -> None:
        self._index, self._language = index, language
        self._zipfs = zipf_frequencies(language)
        self._right, self._wrong = self._find_telltales()
        self._edition_bounds = _edition_bounds(index)
        self._edition_rates = np.divide(*self._count(self._edition_bounds[:-1], self._edition_bounds[1:], least=1))
        self.misread = lru_cache(maxsize=256)(self._misread)

    def _misread(self, form: Form, reading: str) -> Integers:
        """List the positions at which the form more likely stands for the reading."""
        positions = self._index.positions([form.number])
        prior_odds = self._rates(positions) * 10 ** (self._zipf(reading) - self._zipf(form.printed))
        alike = self._index.forms(self._language, [form_key(reading, self._language)])
        models = self._index.positions(each.number for each in alike if modern_type(each.printed) == reading)
        prior = _probability(prior_odds)
        ratios = np.ones(len(positions))
        for side in (-1, 1):
            neighbours = self._index.stream[positions + side]
            ratios *= self._likelihoods(neighbours, prior, self._index.stream[models + side])
            ratios /= self._likelihoods(neighbours, 1 - prior, neighbours[:0])
        return positions[_rescaled(prior_odds, ratios) * ratios > 1]

    def _likelihoods(self, neighbours: Integers, weights: Values, certain: Integers) -> Values:
        """Estimate how likely each neighbour is beside a word, from all the others, with Witten-Bell smoothing."""
        size = self._index.vocabulary_size
        counts = np.bincount(neighbours, weights, size) + np.bincount(certain, minlength=size)
        unseen = np.minimum(counts, 1).sum() + 1
        anywhere = self._index.frequencies(neighbours) / len(self._index.stream)
        return np.asarray((counts[neighbours] - weights + unseen * anywhere) / (counts.sum() - weights + unseen))

    def _rates(self, positions: Integers) -> Values:
        editions = np.searchsorted(self._edition_bounds, positions, "right") - 1
        first = np.maximum(positions - NEARBY_WORDS, self._edition_bounds[editions])
        last = np.minimum(positions + NEARBY_WORDS, self._edition_bounds[editions + 1])
        wrong, total = self._count(first, last)
        return np.asarray((wrong + EDITION_WEIGHT * self._edition_rates[editions]) / (total + EDITION_WEIGHT))

    def _count(self, first: Integers, last: Integers, least: int = 0) -> tuple[Values, Values]:
        """Count the misread telltale words in each stretch, and all of them."""
        right, wrong = (each.searchsorted(last) - each.searchsorted(first) for each in (self._right, self._wrong))
        return wrong.astype(float), np.maximum(right + wrong, least).astype(float)

    def _find_telltales(self) -> tuple[Integers, Integers]:
        """Find where frequent words with a long s are read rightly, and where as no word at all."""
        words = {word for word in zipf_frequencies(self._language, TELLTALE_ZIPF) if "s" in word[:-1]}
        right, wrong = [], []
        for number, printed in self._index.forms(self._language, {form_key(word, self._language) for word in words}):
            if modern_type(printed) in words:
                right.append(number)
            elif not words.isdisjoint(readings(printed)) and not is_real_word(printed, self._language):
                wrong.append(number)
        return self._index.positions(right), self._index.positions(wrong)

    def _zipf(self, word: str) -> float:
        return self._zipfs.get(word.casefold(), UNSEEN_ZIPF)


def _rescaled(prior_odds: Values, likelihood_ratios: Values) -> Values:
    """Fit the prior to one word, by expectation maximisation.

    Proofreading mends `fuch` and overlooks `fort`, so a real word may be misread far more often than the telltales.
    """
    for _ in range(ROUNDS):
        expected = _probability(prior_odds).sum()
        found = _probability(prior_odds * likelihood_ratios).sum()
        prior_odds = prior_odds * (found + 1) / (expected + 1)
    return prior_odds


def _probability(odds: Values) -> Values:
    return odds / (1 + odds)


def _edition_bounds(index: TextIndex) -> Integers:
    """List the position at which each edition begins, and the end of the last."""
    _, editions = np.unique([stratum.edition for stratum in index.strata], return_inverse=True)
    _, first_passages = np.unique(editions[index.passages.stratum[:-1]], return_index=True)
    return index.passages.position[[*sorted(first_passages), -1]]
