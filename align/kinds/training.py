"""Fitting and cross-validating the SVM that decides kinds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from align.kinds.model import EMPHASIS, FORMAT, KINDS, KindModel, KindWeights, features
from align.records import Kind
from align.scoring.folds import fold_of
from align.scoring.scores import Score

FOLDS = 10
SVM_COST = 0.05
CERTAIN = 1000.0
MIN_WEIGHT = 0.015
"""Lighter features are dropped from the file."""


@dataclass(frozen=True, slots=True)
class KindExample:
    headword: str
    """Editions copy each other, so a headword is never on both sides of a fold."""
    words: list[str]
    kind: Kind


def fit_kinds(examples: Sequence[KindExample], command: str = "") -> KindWeights:
    """Fit one linear SVM for each kind against the rest. A kind without examples is never predicted."""
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform([_bag(example.words) for example in examples])
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")  # For liblinear.
    # Rare features count for more. The factor goes into the weights, so that predicting need not know of it.
    rarity = 1 - np.log(np.bincount(matrix.indices) / len(examples))
    rarity /= rarity.max()
    matrix.data *= rarity[matrix.indices]
    columns, intercepts = [], []
    for kind in KINDS:
        wanted = [example.kind == kind for example in examples]
        if len(set(wanted)) == 2:
            svm = LinearSVC(C=SVM_COST, class_weight="balanced", random_state=0).fit(matrix, wanted)
            columns.append((svm.coef_[0] * rarity).round(3).tolist())
            intercepts.append(round(float(svm.intercept_[0]), 3))
        else:
            columns.append([0.0] * matrix.shape[1])
            intercepts.append(CERTAIN if any(wanted) else -CERTAIN)
    rows = zip(vectoriser.feature_names_, zip(*columns, strict=True), strict=True)
    kept = {feature: row for feature, row in rows if max(map(abs, row)) >= MIN_WEIGHT}
    return KindWeights(FORMAT, command, tuple(intercepts), kept)  # type: ignore[arg-type]


def cross_validate(examples: Sequence[KindExample]) -> list[Kind]:
    """Predict each example's kind by a model that never saw its headword."""
    headwords = [example.headword for example in examples]
    # A few headwords might all fall into one fold, so then each is left out by itself.
    folds = np.array([fold_of(word, FOLDS) for word in headwords] if len(set(headwords)) > FOLDS else headwords)
    predicted = np.empty(len(examples), object)
    for fold in np.unique(folds):
        model = KindModel(fit_kinds(list(compress(examples, folds != fold))))
        predicted[folds == fold] = model.predict([example.words for example in compress(examples, folds == fold)])
    return list(predicted)


def f1_by_kind(examples: Sequence[KindExample], predicted: Sequence[Kind]) -> dict[Kind, float]:
    truth = np.array([example.kind for example in examples])
    scores = {kind: Score.of((truth == kind).tolist(), [one == kind for one in predicted]) for kind in KINDS}
    return {kind: score.f1 or 0.0 for kind, score in scores.items() if score.true}


def _bag(words: Sequence[str]) -> dict[str, float]:
    bag: dict[str, float] = defaultdict(float)
    for word, emphasis in zip(words, EMPHASIS, strict=False):
        for feature in features(word):
            bag[feature] += emphasis
    return bag
