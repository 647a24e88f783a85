"""The fitted linker, and its file."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from align.arrays import Rows, Values
from align.links.features import FEATURES, RIVALRY
from align.links.features.rivals import FirstPass
from align.links.network import Network
from align.scoring.features import Feature
from align.scoring.model_files import not_a_model, read_model
from ingest.storage.files import replacing

Given = TypeVar("Given")

FORMAT = 1
BUNDLED = Path(__file__).with_name("linker.json")


@dataclass(frozen=True, slots=True)
class Linker:
    """Two passes: the second sees also how the first ranked the rivals."""

    first: Network
    second: Network


def measure(features: Sequence[Feature[Given]], given: Given) -> Values:
    """A column a feature, signed so that more always speaks for the page."""
    return np.column_stack([feature.sign * feature.measure(given) for feature in features])


def with_rivalry(features: Values, first: Network, division: Rows, contest: Rows) -> Values:
    return np.hstack([features, measure(RIVALRY, FirstPass(first.scores(features), division, contest))])


class _Pass(msgspec.Struct):
    biases: list[float]
    outputs: list[float]
    features: dict[str, list[float]]
    """By name: the typical value, the weight in the sum, and the weight in each unit."""


class _File(msgspec.Struct):
    format: int
    command: str
    first: _Pass
    second: _Pass


def save_linker(linker: Linker, file: Path, command: str) -> None:
    def written(network: Network, features: Sequence[Feature[Any]]) -> _Pass:
        rows = np.column_stack([network.typical, network.inputs]).round(4).tolist()
        named = {feature.name: row for feature, row in zip(features, rows, strict=True)}
        return _Pass(network.biases.round(4).tolist(), network.outputs.round(4).tolist(), named)

    contents = _File(FORMAT, command, written(linker.first, FEATURES), written(linker.second, FEATURES + RIVALRY))
    text = json.dumps(msgspec.to_builtins(contents), indent=1)
    with replacing(file) as draft:
        draft.write_text(re.sub(r"\n +(?=[-\d\]])", " ", text) + "\n", encoding="utf-8")


def load_linker(file: Path | None = None) -> Linker:
    """The bundled linker, or one that `kg train linker` wrote."""
    file = file or BUNDLED
    contents = read_model(file, _File, FORMAT, "linker")
    try:
        return Linker(_network(contents.first, FEATURES), _network(contents.second, FEATURES + RIVALRY))
    except ValueError as error:
        raise not_a_model(file, "linker", error) from error


def _network(stored: _Pass, features: Sequence[Feature[Any]]) -> Network:
    """A feature that is newer than the file has no weight."""
    if unknown := stored.features.keys() - {feature.name for feature in features}:
        raise ValueError(f"it weighs the unknown feature {min(unknown)!r}")
    absent = [0.0] * (1 + len(stored.biases))
    rows = np.array([stored.features.get(feature.name, absent) for feature in features])
    if not rows.shape[1] - 1 == len(stored.biases) == len(stored.outputs) + 1:
        raise ValueError("its lists differ in length")
    return Network(rows[:, 0], rows[:, 1:], np.array(stored.biases), np.array(stored.outputs))
