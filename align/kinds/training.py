"""Fitting the SVM of `kinds`, and finding out how good it is."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold
from sklearn.svm import LinearSVC

from align.kinds.model import EMPHASIS, FORMAT, KINDS, KindModel, Weights, features
from align.records import Kind
from ingest.storage.files import replacing

FOLDS = 10
PENALTY = 0.05
MIN_WEIGHT = 0.015
"""Lighter features are dropped from the file."""


@dataclass(frozen=True, slots=True)
class Example:
    headword: str
    """In its normal form. Editions copy each other, so a headword is never on both sides of a fold."""
    words: list[str]
    kind: Kind


def fit(examples: Sequence[Example], command: str = "") -> Weights:
    """One SVM for each kind against the rest. A kind without examples is never predicted."""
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
            svm = LinearSVC(C=PENALTY, class_weight="balanced", random_state=0).fit(matrix, wanted)
            columns.append((svm.coef_[0] * rarity).round(3).tolist())
            intercepts.append(round(float(svm.intercept_[0]), 3))
        else:
            columns.append([0.0] * matrix.shape[1])
            intercepts.append(1000.0 if any(wanted) else -1000.0)
    rows = zip(vectoriser.feature_names_, zip(*columns, strict=True), strict=True)
    kept = {feature: row for feature, row in rows if max(map(abs, row)) >= MIN_WEIGHT}
    return Weights(FORMAT, command, tuple(intercepts), kept)  # type: ignore[arg-type]


def cross_validate(examples: Sequence[Example]) -> list[Kind]:
    """For each example, what a model says that never saw its headword."""
    headwords = [example.headword for example in examples]
    predicted: dict[int, Kind] = {}
    for seen, unseen in GroupKFold(min(FOLDS, len(set(headwords)))).split(headwords, groups=headwords):
        model = KindModel(fit([examples[number] for number in seen]))
        predicted.update(zip(unseen, model.predict([examples[number].words for number in unseen]), strict=True))
    return [predicted[number] for number in range(len(examples))]


def f1_by_kind(examples: Sequence[Example], predicted: Sequence[Kind]) -> dict[Kind, float]:
    truth = [example.kind for example in examples]
    present = [kind for kind in KINDS if kind in truth]
    return dict(zip(present, f1_score(truth, predicted, labels=present, average=None).tolist(), strict=True))


def save(weights: Weights, file: Path) -> None:
    """One feature a line, to be read and compared."""
    head = json.dumps({"format": weights.format, "command": weights.command, "intercepts": weights.intercepts})
    rows = ",\n".join(f"{json.dumps(name, ensure_ascii=False)}: {list(row)}" for name, row in weights.features.items())
    with replacing(file) as draft:
        draft.write_text(f'{head[:-1]}, "features": {{\n{rows}\n}}}}\n', encoding="utf-8", newline="\n")


def _bag(words: Sequence[str]) -> dict[str, float]:
    bag: dict[str, float] = defaultdict(float)
    for word, emphasis in zip(words, EMPHASIS, strict=False):
        for feature in features(word):
            bag[feature] += emphasis
    return bag
