"""What is weighed for each way in which two divisions can meet, and the fitted weights."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from align.arrays import Values
from align.counterparts import features, names
from align.counterparts.pairs import Pairs

Relation = Literal["same word", "other word", "stub"]
Feature = Callable[[Pairs], Values]

WEIGHTS = Path(__file__).with_name("weights.json")

_ACROSS_EDITIONS: dict[Feature, float] = {
    features.shared_words: 1,
    features.same_start: 1,
    features.reprint: 4,
    features.one_is_a_stub: 1,
    features.same_years: 1.5,
    features.lives_differ: -5,
    features.genders_differ: -3,
    features.proper_name: -1,
    features.kinds_differ: -2,
    features.person_against_place: -4,
    features.places_differ: -3,
    features.fields_differ: -1,
    names.same_forenames: 1.5,
    names.forenames_differ: -3,
    names.numerals_differ: -6,
}
EXPECTED: dict[Relation, dict[Feature, float]] = {
    "same word": _ACROSS_EDITIONS
    | {
        features.share_of_letters: 1,
        features.same_field: 1,
        features.many_namesakes: -1,
        features.behind_a_rival: -1,
        features.ahead_of_rivals: 1,
        names.letters_differ: -1,
    },
    "other word": _ACROSS_EDITIONS
    | {
        features.share_of_words: 1,
        features.same_places: 1,
        features.both_words_in_one_edition: -1,
        names.near_spelling: 1,
        names.same_sound: 1,
        names.stub_of_same_sound: 2,
        names.one_letter_apart: 2,
        names.same_stem: 2,
        names.shared_synonym: 1,
        names.unrelated_names: -2,
        names.compound: -1,
        names.shared_name: 3,
        names.named_as_synonym: 2,
        names.named_early: 1,
    },
    "stub": {
        features.same_field: 1,
        features.many_namesakes: -1,
        names.near_spelling: 1,
        names.same_sound: 1,
        names.compound: -1,
        names.shared_name: 3,
        names.named_as_synonym: 2,
    },
}
"""Log-odds before any data. A fitted weight keeps its sign, and stays near this where examples are few."""


class Regression(msgspec.Struct, frozen=True):
    bias: float
    weights: dict[str, float]


class Model(msgspec.Struct, frozen=True):
    command: str
    relations: dict[Relation, Regression]

    def confidences(self, relation: Relation, pairs: Pairs) -> Values:
        regression = self.relations[relation]
        odds = sum(regression.weights[feature.__name__] * feature(pairs) for feature in EXPECTED[relation])
        return np.asarray(1 / (1 + np.exp(-regression.bias - odds)))


@cache
def bundled_model() -> Model:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=Model)
