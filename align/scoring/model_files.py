"""The JSON files of fitted models. Each records its `format` and the `command` that fitted it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from ingest.errors import InputError
from ingest.storage.files import atomic_write, read_text

Stored = TypeVar("Stored")


class _Stamp(msgspec.Struct):
    format: int


def read_model(file: Path, shape: type[Stored], newest: int, trained: str) -> Stored:
    """Read a model whose format is at most `newest`. `trained` is the word after `kg train`."""
    text = read_text(file)
    try:
        if (version := msgspec.json.decode(text, type=_Stamp).format) > newest:
            raise InputError.at(file, f"this model has format {version}, from a newer Encyclograph; upgrade to use it")
        return msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError as error:
        raise not_a_model(file, trained, error) from error


def write_model(file: Path, contents: object) -> None:
    """Write a record with one key a line and each list on its key's line, so that two fits can be compared."""
    with atomic_write(file) as draft:
        draft.write_text(_json(msgspec.to_builtins(contents)) + "\n", encoding="utf-8", newline="\n")


def not_a_model(file: Path, trained: str, cause: Exception) -> InputError:
    return InputError.at(file, f"is not a model that `kg train {trained}` wrote ({cause})")


def check_replaceable(file: Path, load: Callable[[Path], object]) -> None:
    """Refuse to overwrite anything but an earlier model, such as the labels that were to train it."""
    if not file.parent.is_dir():
        raise InputError.at(file, f"there is no folder {file.parent}")
    if file.exists():
        try:
            load(file)
        except InputError as error:
            raise InputError(f"{error}, so it is not overwritten; choose another place") from error


def _json(value: object, indent: str = "") -> str:
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    lines = [f"{indent} {_json(key)}: {_json(member, indent + ' ')}" for key, member in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
