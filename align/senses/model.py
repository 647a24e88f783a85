"""Holds the default inducer's fitted weights. The names of the fields are the keys of its JSON file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from align.scoring.model_files import read_model
from align.senses.decoding import Thresholds
from align.senses.encoding import MeanVectors
from align.senses.profiles import N_PROFILES
from ingest.errors import InputError
from ingest.languages import primary

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class SenseParameters:
    thresholds: Thresholds
    weights: dict[str, float]
    profile_shares: tuple[float, ...] = ()
    """These say how common each profile was in training. They tell which of `by_table` suits a table."""
    by_table: tuple["SenseParameters", ...] = ()
    """Where several tables trained these parameters, each has its own too, for tables that are sampled like it."""


@dataclass(frozen=True, slots=True)
class SenseModel:
    format: int
    command: str
    encoder: str
    likeness: dict[str, float]
    """These are the pair weights, which predict whether two usages have one sense."""
    general: SenseParameters
    """These serve any language that has none of its own."""
    languages: dict[str, SenseParameters]
    centres: MeanVectors

    def parameters(self, language: str) -> SenseParameters:
        return self.languages.get(primary(language), self.general)


def load_model(file: Path | None = None) -> SenseModel:
    if file is None:
        return _shipped()
    model = read_model(file, SenseModel, FORMAT, "senses")
    wanted = _shipped().likeness.keys() | _shipped().general.weights.keys()
    pooled = [model.general, *model.languages.values()]
    for parameters in (*pooled, *(own for each in pooled for own in each.by_table)):
        if missing := wanted - model.likeness.keys() - parameters.weights.keys():
            raise InputError.at(file, f"lacks the weight of {min(missing)!r}; run `kg train senses` again")
        shares = parameters.profile_shares
        if (shares or parameters.by_table) and (len(shares) != N_PROFILES or min(shares) <= 0):
            raise InputError.at(file, f"needs {N_PROFILES} profile_shares above 0; run `kg train senses` again")
    if not all(own.profile_shares for each in pooled for own in each.by_table):
        raise InputError.at(file, "lacks the profile_shares of a table; run `kg train senses` again")
    return model


@cache
def _shipped() -> SenseModel:
    return read_model(SHIPPED, SenseModel, FORMAT, "senses")
