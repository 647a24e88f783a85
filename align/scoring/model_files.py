"""The JSON files that `kg train` writes."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from ingest.errors import InputError
from ingest.storage.files import read_text

Model = TypeVar("Model")


class _Stamp(msgspec.Struct):
    format: int


def read_model(file: Path, shape: type[Model], newest: int, trained: str) -> Model:
    """`newest` is the latest format that this release knows, and `trained` the word after `kg train`."""
    text = read_text(file)
    try:
        if (version := msgspec.json.decode(text, type=_Stamp).format) > newest:
            raise InputError.at(file, f"this model has format {version}, from a newer Encyclograph; upgrade to use it")
        return msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError as error:
        raise not_a_model(file, trained, error) from error


def not_a_model(file: Path, trained: str, cause: Exception) -> InputError:
    return InputError.at(file, f"is not a model that `kg train {trained}` wrote ({cause})")


def check_replaceable(file: Path, load: Callable[[Path], object]) -> None:
    """Only an earlier model is ever overwritten, and never the labels that were to train it."""
    if not file.parent.is_dir():
        raise InputError.at(file, f"there is no folder {file.parent}")
    if file.exists():
        try:
            load(file)
        except InputError as error:
            raise InputError(f"{error}, so it is not overwritten; choose another place") from error
