"""The default inducer's fitted weights, and their file."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from align.scoring.model_files import read_model
from align.senses.decision import Thresholds
from align.senses.reading import Centres
from ingest.errors import InputError
from ingest.languages import primary
from ingest.storage.files import replacing

FORMAT = 1
SHIPPED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Settings:
    thresholds: Thresholds
    weights: dict[str, float]


@dataclass(frozen=True, slots=True)
class SenseModel:
    format: int
    command: str
    """That fitted it."""
    encoder: str
    likeness: dict[str, float]
    """What makes two usages have one sense."""
    general: Settings
    """For any language that has none of its own."""
    languages: dict[str, Settings]
    centres: Centres

    def settings(self, language: str) -> Settings:
        return self.languages.get(primary(language), self.general)


def load_model(file: Path | None = None) -> SenseModel:
    if file is None:
        return _shipped()
    model = read_model(file, SenseModel, FORMAT, "senses")
    wanted = _shipped().likeness.keys() | _shipped().general.weights.keys()
    for settings in (model.general, *model.languages.values()):
        if missing := wanted - model.likeness.keys() - settings.weights.keys():
            raise InputError.at(file, f"lacks the weight of {min(missing)!r}; run `kg train senses` again")
    return model


def save_model(model: SenseModel, file: Path) -> None:
    """A weight a line, but each of the long vectors on a single one."""
    head = {name: value for name, value in msgspec.to_builtins(model).items() if name != "centres"}
    text = msgspec.json.format(msgspec.json.encode(head), indent=1).removesuffix(b"\n}")
    with replacing(file) as draft:
        draft.write_bytes(text + b',\n "centres": ' + msgspec.json.encode(model.centres) + b"\n}\n")


@cache
def _shipped() -> SenseModel:
    return msgspec.json.decode(SHIPPED.read_bytes(), type=SenseModel)
