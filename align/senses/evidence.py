"""What speaks for giving a usage each old sense, or a novel one, before any other usage has been given its own."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from align.encoders.protocol import Vectors
from align.senses.likeness import Features, is_name, likeness
from align.senses.reading import Reading


@dataclass(frozen=True, slots=True)
class Evidence:
    """The matrices have a row for each usage, a column for each old sense, and a last one for any novel sense."""

    count: int
    old: int
    always: Features
    at_first: Features
    """Counts only while no other usage has the sense."""
    pairs: Features
    """Usage by usage."""


def gather(reading: Reading) -> Evidence:
    count, old = reading.count, len(reading.senses)
    to_contexts, to_glosses = likeness(reading)
    pairs = {name: matrix[:, :count] for name, matrix in to_contexts.items()}
    standing = _standing(reading, to_glosses)
    fit = {f"gloss, {name}": matrix for name, matrix in to_glosses.items()}
    for name, matrix in to_contexts.items():
        fit[f"examples, {name}"], fit[f"nearest example, {name}"] = _by_sense(matrix[:, count:], reading)
    novelty = _novelty(reading, pairs, to_glosses)

    def placed(prefix: str, features: Mapping[str, ArrayLike], columns: slice) -> Features:
        matrices = {f"{prefix}: {name}": np.zeros((count, old + 1), np.float32) for name in features}
        for matrix, values in zip(matrices.values(), features.values(), strict=True):
            matrix[:, columns] = values
        return matrices

    olds, novel = slice(old), slice(old, None)
    always = placed("old sense", fit | standing, olds) | placed("novel sense", novelty, novel)
    at_first = placed("first use of old sense", standing, olds) | placed("further novel sense", novelty, novel)
    return Evidence(count, old, always, at_first, pairs)


def mean_of_pairs(matrix: Vectors) -> float:
    """Leaving out each usage's likeness to itself."""
    return float(matrix.sum() - matrix.trace()) / max(matrix.size - len(matrix), 1)


def _by_sense(to_examples: Vectors, reading: Reading) -> tuple[Vectors, Vectors]:
    """The mean and the greatest likeness to each sense's examples. A sense without any is as like as the average."""
    mean, greatest = np.zeros((2, reading.count, len(reading.senses)), np.float32)
    if len(reading.owners):
        mean[:] = greatest[:] = to_examples.mean(axis=1, keepdims=True)
    for sense in np.unique(reading.owners):
        own = to_examples[:, reading.owners == sense]
        mean[:, sense], greatest[:, sense] = own.mean(axis=1), own.max(axis=1)
    return mean, greatest


def _standing(reading: Reading, to_glosses: Features) -> dict[str, ArrayLike]:
    """How likely each old sense is to live on, whatever the usage."""
    senses = reading.senses
    examples = np.array([len(sense.examples) for sense in senses])
    return {
        **{f"gloss and all usages, {name}": matrix.mean(axis=0) for name, matrix in to_glosses.items()},
        "gloss and the bare word": reading.glosses @ reading.lemma,
        "has an example": examples > 0,
        "number of examples": np.log1p(examples),
        "share of examples": np.log((examples + 1) / (examples + 1).sum()),
        "length of gloss": np.log1p([len(sense.gloss) for sense in senses]),
        "length of example": np.log1p([len(sense.examples[0].text) if sense.examples else 0 for sense in senses]),
    }


def _novelty(reading: Reading, pairs: Features, to_glosses: Features) -> dict[str, ArrayLike]:
    """How likely the old senses are to be incomplete, and each usage to lie outside them. All are columns."""
    count, usages = reading.count, reading.contexts[: reading.count]
    examples = np.array([max(1, len(sense.examples)) for sense in reading.senses])
    typical = (pairs["word"].sum(axis=1, keepdims=True) - 1) / max(count - 1, 1)
    return {
        "bias": 1,
        "number of usages": np.log(count),
        "no old sense": not reading.senses,
        "number of old senses": np.log(max(len(examples), 1)),
        "no examples": not len(reading.owners),
        "number of examples": np.log1p(len(reading.owners)),
        # Good and Turing's estimate of the chance that the next usage has an unseen sense.
        "share of senses seen once": (examples == 1).sum() / (examples.sum() + 1),
        "nearest gloss": to_glosses["word beyond its lemma"].max(axis=1, keepdims=True, initial=0),
        "like the other usages": typical,
        "usages alike": typical.mean(),
        "usages alike beyond their sentences": mean_of_pairs(pairs["word beyond its sentence"]),
        "word like its sentence": (reading.targets * reading.sentences)[:count].sum(axis=1, keepdims=True),
        "capital": [[is_name(usage)] for usage in usages],
        "length of sentence": [[np.log1p(len(usage.text))] for usage in usages],
    }
