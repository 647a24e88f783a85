"""Where a model comes from, and its converted form in the cache."""

import hashlib
import logging
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from filelock import FileLock

from align.encoders.originals import fetch, local_folder
from ingest.errors import InputError
from ingest.storage.cache import cache_folder

FORMAT = 1
"""Raised whenever conversion comes to write something else."""
MANIFEST = "manifest.json"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Manifest:
    revision: str
    """A digest of the original model's files."""
    max_tokens: int
    sentence_width: int
    word_width: int
    sizes: dict[str, int]
    """Of the converted files, by which a damaged conversion is known."""


@dataclass(frozen=True, slots=True)
class Converted:
    folder: Path
    manifest: Manifest = field(hash=False)


def converted(model: str) -> Converted:
    """The model of this hub name or folder, converted now if it never was. A hub model keeps its first revision."""
    family, state = _place(model)
    folder = cache_folder("models") / family / state
    if found := _finished(folder):
        return found
    with FileLock(cache_folder("models") / f"{family}.lock"):
        if found := _finished(folder):
            return found
        shutil.rmtree(folder.parent, ignore_errors=True)
        (draft := folder.with_name(f"draft-{os.getpid()}")).mkdir(parents=True)
        try:
            _convert(model, draft)
            draft.rename(folder)
        except BaseException:
            shutil.rmtree(folder.parent, ignore_errors=True)
            raise
    return Converted(folder, _read_manifest(folder))


def member_names(model: str) -> list[str]:
    """`A+B` names an ensemble."""
    return [model] if Path(model).expanduser().is_dir() else model.split("+")


def model_files(folder: Path) -> list[Path]:
    """All but the hidden ones, such as a clone's history."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return sorted(file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts))


def _place(model: str) -> tuple[str, str]:
    """A name for the model, and one for the state that its files are in."""
    name, stamps = model, []
    if folder := local_folder(model):
        name = str(Path(model).expanduser().resolve())
        stats = {str(file.relative_to(folder)): file.stat() for file in model_files(folder)}
        stamps = [(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in stats.items()]
    label = re.sub(r"[^A-Za-z0-9_-]+", "-", Path(name).name)[:60]
    return f"{label}-{_digest(name)}", _digest((FORMAT, stamps))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def _read_manifest(folder: Path) -> Manifest:
    return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)


def _finished(folder: Path) -> Converted | None:
    try:
        manifest = _read_manifest(folder)
        whole = all((folder / name).stat().st_size == size for name, size in manifest.sizes.items())
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    return Converted(folder, manifest) if whole else None


def _convert(model: str, draft: Path) -> None:
    """In a process of its own, which takes torch's gigabytes with it when it ends."""
    original = fetch(model)
    log.info("Converting the model %s; this is done once.", model)
    command = [
        sys.executable,
        "-P",
        "-X",
        "utf8",
        "-m",
        "align.encoders.conversion",
        str(original.absolute()),
        str(draft),
    ]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = done.stderr.strip().rpartition("\n")[2]
        cause = said if done.returncode == 1 else f"exit status {done.returncode}; it may have run out of memory"
        raise InputError(f"the model {model} could not be converted ({cause})")
