"""Computes the features of a usage and a sense that do not depend on the other usages' labels."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from align.encoders.protocol import Vectors
from align.senses.encoding import EncodedWord
from align.senses.similarity import FeatureMatrices, is_name, similarities


@dataclass(frozen=True, slots=True)
class WordFeatures:
    n_usages: int
    n_old: int
    every_use: FeatureMatrices
    """These have a row for each usage, a column for each old sense, and a last column for any novel sense."""
    first_use: FeatureMatrices
    """These have the same shape, and count only while no other usage has the sense."""
    pairs: FeatureMatrices
    """These compare usage with usage."""


def word_features(word: EncodedWord) -> WordFeatures:
    n_usages, n_old = word.n_usages, len(word.senses)
    to_contexts, to_glosses = similarities(word)
    pairs = {name: matrix[:, :n_usages] for name, matrix in to_contexts.items()}
    to_senses = {f"gloss, {name}": matrix for name, matrix in to_glosses.items()}
    for name, matrix in to_contexts.items():
        to_senses[f"examples, {name}"], to_senses[f"nearest example, {name}"] = _by_sense(matrix[:, n_usages:], word)
    priors = _old_sense_priors(word, to_glosses)
    novelty = _novelty(word, pairs, to_glosses)

    def zero_padded(prefix: str, features: Mapping[str, ArrayLike], columns: slice) -> FeatureMatrices:
        matrices = {f"{prefix}: {name}": np.zeros((n_usages, n_old + 1), np.float32) for name in features}
        for matrix, values in zip(matrices.values(), features.values(), strict=True):
            matrix[:, columns] = values
        return matrices

    old, novel = slice(n_old), slice(n_old, None)
    every_use = zero_padded("old sense", to_senses | priors, old) | zero_padded("novel sense", novelty, novel)
    first_use = zero_padded("first use of old sense", priors, old) | zero_padded("further novel sense", novelty, novel)
    return WordFeatures(n_usages, n_old, every_use, first_use, pairs)


def off_diagonal_mean(matrix: Vectors) -> float:
    return float(matrix.sum() - matrix.trace()) / max(matrix.size - len(matrix), 1)


def _by_sense(to_examples: Vectors, word: EncodedWord) -> tuple[Vectors, Vectors]:
    """Pool the similarities to each sense's examples by mean and maximum. A sense without any gets the overall mean."""
    mean, greatest = np.zeros((2, word.n_usages, len(word.senses)), np.float32)
    if len(word.example_senses):
        mean[:] = greatest[:] = to_examples.mean(axis=1, keepdims=True)
    for sense in np.unique(word.example_senses):
        to_own = to_examples[:, word.example_senses == sense]
        mean[:, sense], greatest[:, sense] = to_own.mean(axis=1), to_own.max(axis=1)
    return mean, greatest


def _old_sense_priors(word: EncodedWord, to_glosses: FeatureMatrices) -> dict[str, ArrayLike]:
    """Measure how likely each old sense is to live on, whatever the usage."""
    examples = np.array([len(sense.examples) for sense in word.senses])
    return {
        **{f"gloss and all usages, {name}": matrix.mean(axis=0) for name, matrix in to_glosses.items()},
        "gloss and the bare word": word.glosses @ word.lemma,
        "has an example": examples > 0,
        "number of examples": np.log1p(examples),
        "share of examples": np.log((examples + 1) / (examples + 1).sum()),
        "length of gloss": np.log1p([len(sense.gloss) for sense in word.senses]),
        "length of example": np.log1p([len(sense.examples[0].text) if sense.examples else 0 for sense in word.senses]),
    }


def _novelty(word: EncodedWord, pairs: FeatureMatrices, to_glosses: FeatureMatrices) -> dict[str, ArrayLike]:
    """Measure how likely the old senses are to be incomplete, and each usage (a row) to lie outside them."""
    examples = np.array([max(1, len(sense.examples)) for sense in word.senses])
    to_other_usages = (pairs["word"].sum(axis=1, keepdims=True) - 1) / max(word.n_usages - 1, 1)
    return {
        "bias": 1,
        "number of usages": np.log(word.n_usages),
        "no old sense": not word.senses,
        "number of old senses": np.log(max(len(word.senses), 1)),
        "no examples": not len(word.example_senses),
        "number of examples": np.log1p(len(word.example_senses)),
        # Good and Turing's estimate of the chance that the next usage has an unseen sense.
        "share of senses seen once": (examples == 1).sum() / (examples.sum() + 1),
        "nearest gloss": to_glosses["word beyond its lemma"].max(axis=1, keepdims=True, initial=0),
        "like the other usages": to_other_usages,
        "usages alike": to_other_usages.mean(),
        "usages alike beyond their sentences": off_diagonal_mean(pairs["word beyond its sentence"]),
        "word like its sentence": (word.tokens * word.sentences)[: word.n_usages].sum(axis=1, keepdims=True),
        "capital": [[is_name(usage)] for usage in word.usages],
        "length of sentence": [[np.log1p(len(usage.text))] for usage in word.usages],
    }
