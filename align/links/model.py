"""The fitted linker, and its file."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from align.arrays import Rows, Values
from align.encoders.protocol import DEFAULT_MODEL
from align.links.batch import CandidateBatch
from align.links.features import FEATURES, RIVALRY
from align.links.features.rivals import FirstPass
from align.links.network import Network, StoredNetwork
from align.scoring.features import feature_matrix
from align.scoring.model_files import not_a_model, read_model, write_model

FORMAT = 2
"""Format 1 has only the general scorer, and was always fitted to the default model."""
BUNDLED = Path(__file__).with_name("linker.json")


@dataclass(frozen=True, slots=True)
class Scorer:
    """Scores in two passes, of which the second also sees how the first ranked the rivals."""

    first: Network
    second: Network

    def measure(self, batch: CandidateBatch) -> Values:
        """Measure the features that have a weight, and leave the others at zero."""
        weights = np.hstack([self.first.inputs, self.second.inputs[: len(FEATURES)]])
        weighed = np.flatnonzero(weights.any(axis=1))
        values = np.zeros((len(batch.page), len(FEATURES)))
        if batch.pages:
            values[:, weighed] = feature_matrix([FEATURES[column] for column in weighed], batch)
        return values


@dataclass(frozen=True, slots=True)
class Linker:
    general: Scorer
    with_word_vectors: Scorer | None = None
    """Where a language has word vectors, the other evidence from the texts counts for much less."""
    model: str = DEFAULT_MODEL
    """The cosines that it was fitted to are those of this sentence model."""
    model_revision: str = ""
    """This digest of the model's files is empty if it is not known."""

    def scorer(self, has_word_vectors: bool) -> Scorer:
        return self.with_word_vectors if has_word_vectors and self.with_word_vectors else self.general

    def is_fitted_to(self, model: str, revision: str) -> bool:
        """A hub model is known by its name. A folder is known by its files, wherever it lies."""
        return revision == self.model_revision or (model == self.model and not Path(model).is_absolute())


def with_rivalry(features: Values, first: Network, division: Rows, homograph_group: Rows) -> Values:
    first_pass = FirstPass(first.scores(features), division, homograph_group)
    return np.hstack([features, feature_matrix(RIVALRY, first_pass)])


class _StoredScorer(msgspec.Struct):
    first: StoredNetwork
    second: StoredNetwork


class _LinkerFile(msgspec.Struct, kw_only=True):
    format: int
    command: str
    model: str = DEFAULT_MODEL
    model_revision: str = ""
    first: StoredNetwork
    second: StoredNetwork
    with_word_vectors: _StoredScorer | None = None


def save_linker(linker: Linker, file: Path, command: str) -> None:
    general = _stored_scorer(linker.general)
    contents = _LinkerFile(
        format=FORMAT,
        command=command,
        model=linker.model,
        model_revision=linker.model_revision,
        first=general.first,
        second=general.second,
        with_word_vectors=_stored_scorer(linker.with_word_vectors) if linker.with_word_vectors else None,
    )
    write_model(file, contents)


def load_linker(file: Path | None = None) -> Linker:
    """Load the bundled linker, or one that `kg train linker` wrote."""
    file = file or BUNDLED
    contents = read_model(file, _LinkerFile, FORMAT, "linker")
    try:
        general = _scorer(contents)
        with_word_vectors = _scorer(contents.with_word_vectors) if contents.with_word_vectors else None
    except ValueError as error:
        raise not_a_model(file, "linker", error) from error
    return Linker(general, with_word_vectors, contents.model, contents.model_revision)


def _stored_scorer(scorer: Scorer) -> _StoredScorer:
    return _StoredScorer(StoredNetwork.of(scorer.first, FEATURES), StoredNetwork.of(scorer.second, FEATURES + RIVALRY))


def _scorer(stored: _StoredScorer | _LinkerFile) -> Scorer:
    return Scorer(stored.first.restored(FEATURES), stored.second.restored(FEATURES + RIVALRY))
