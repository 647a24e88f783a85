"""The fitted linker, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from align.arrays import Rows, Values
from align.encoders.protocol import DEFAULT_MODEL
from align.links.features import FEATURES, RIVALRY
from align.links.features.rivals import FirstPass
from align.links.network import Network
from align.scoring.features import Feature, feature_matrix
from align.scoring.model_files import not_a_model, read_model, write_model

FORMAT = 2
"""Format 1 lacks the model, which was always the default one."""
BUNDLED = Path(__file__).with_name("linker.json")


@dataclass(frozen=True, slots=True)
class Linker:
    """Scores in two passes, of which the second also sees how the first ranked the rivals."""

    first: Network
    second: Network
    model: str = DEFAULT_MODEL
    """The cosines that it was fitted to are those of this sentence model."""
    model_revision: str = ""
    """This digest of the model's files is empty if it is not known."""


def with_rivalry(features: Values, first: Network, division: Rows, homograph_group: Rows) -> Values:
    first_pass = FirstPass(first.scores(features), division, homograph_group)
    return np.hstack([features, feature_matrix(RIVALRY, first_pass)])


class _StoredNetwork(msgspec.Struct):
    biases: list[float]
    outputs: list[float]
    features: dict[str, list[float]]
    """Each feature's mean, its weight in the sum, and its weight in each hidden unit."""


class _LinkerFile(msgspec.Struct):
    format: int
    command: str
    first: _StoredNetwork
    second: _StoredNetwork
    model: str = DEFAULT_MODEL
    model_revision: str = ""


def save_linker(linker: Linker, file: Path, command: str) -> None:
    first, second = _stored(linker.first, FEATURES), _stored(linker.second, FEATURES + RIVALRY)
    write_model(file, _LinkerFile(FORMAT, command, first, second, linker.model, linker.model_revision))


def load_linker(file: Path | None = None) -> Linker:
    """Load the bundled linker, or one that `kg train linker` wrote."""
    file = file or BUNDLED
    contents = read_model(file, _LinkerFile, FORMAT, "linker")
    try:
        first, second = _network(contents.first, FEATURES), _network(contents.second, FEATURES + RIVALRY)
    except ValueError as error:
        raise not_a_model(file, "linker", error) from error
    return Linker(first, second, contents.model, contents.model_revision)


def _stored(network: Network, features: Sequence[Feature[Any]]) -> _StoredNetwork:
    rows = np.column_stack([network.means, network.inputs]).round(4).tolist()
    by_name = {feature.name: row for feature, row in zip(features, rows, strict=True)}
    return _StoredNetwork(network.biases.round(4).tolist(), network.outputs.round(4).tolist(), by_name)


def _network(stored: _StoredNetwork, features: Sequence[Feature[Any]]) -> Network:
    """A feature that is newer than the file has no weight."""
    if unknown := stored.features.keys() - {feature.name for feature in features}:
        raise ValueError(f"it weighs the unknown feature {min(unknown)!r}")
    absent = [0.0] * (1 + len(stored.biases))
    rows = np.array([stored.features.get(feature.name, absent) for feature in features])
    if not rows.shape[1] - 1 == len(stored.biases) == len(stored.outputs) + 1:
        raise ValueError("its lists differ in length")
    return Network(rows[:, 0], rows[:, 1:], np.array(stored.biases), np.array(stored.outputs))
