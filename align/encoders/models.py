"""Finds a model's converted form in the cache, and converts it if there is none."""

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
from ingest.storage.cache import cache_folder, text_digest

FORMAT = 1
"""Raise this whenever conversion comes to write something else."""
MANIFEST = "manifest.json"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ModelManifest:
    revision: str
    """This is a digest of the original model's files."""
    max_tokens: int
    sentence_width: int
    word_width: int
    sizes: dict[str, int]
    """The sizes of the converted files show whether one is damaged."""


@dataclass(frozen=True, slots=True)
class ConvertedModel:
    folder: Path
    manifest: ModelManifest = field(hash=False)


def converted(model: str) -> ConvertedModel:
    """Return the model of a hub name or folder, converted now if it never was. A hub model keeps its first revision."""
    name, state = _cache_names(model)
    folder = cache_folder("models") / name / state
    if not _is_whole(folder):
        with FileLock(cache_folder("models") / f"{name}.lock"):
            if not _is_whole(folder):
                shutil.rmtree(folder.parent, ignore_errors=True)
                draft = folder.with_name(f"draft-{os.getpid()}")
                draft.mkdir(parents=True)
                try:
                    _convert(model, draft)
                    draft.rename(folder)
                except BaseException:
                    shutil.rmtree(folder.parent, ignore_errors=True)
                    raise
    return ConvertedModel(folder, _read_manifest(folder))


def member_names(model: str) -> list[str]:
    """Split `A+B`, which names an ensemble, into its members."""
    return [model] if Path(model).expanduser().is_dir() else model.split("+")


def model_files(folder: Path) -> list[Path]:
    """List a model's files but for the hidden ones, such as a clone's history."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return sorted(file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts))


def _cache_names(model: str) -> tuple[str, str]:
    """Return a folder name for the model, and one for the state that its files are in."""
    name, stamps = model, []
    if folder := local_folder(model):
        name = str(Path(model).expanduser().resolve())
        stats = {str(file.relative_to(folder)): file.stat() for file in model_files(folder)}
        stamps = [(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in stats.items()]
    label = re.sub(r"[^A-Za-z0-9_-]+", "-", Path(name).name)[:60]
    return f"{label}-{text_digest(ascii(name))}", text_digest(ascii((FORMAT, stamps)))


def _read_manifest(folder: Path) -> ModelManifest:
    return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=ModelManifest)


def _is_whole(folder: Path) -> bool:
    try:
        return all((folder / name).stat().st_size == size for name, size in _read_manifest(folder).sizes.items())
    except (FileNotFoundError, msgspec.DecodeError):
        return False


def _convert(model: str, draft: Path) -> None:
    """Convert a model in a process of its own, which takes torch's gigabytes with it when it ends."""
    original = fetch(model)
    log.info("Converting the model %s; this is done once.", model)
    python = [sys.executable, "-P", "-X", "utf8"]
    command = [*python, "-m", "align.encoders.conversion", str(original.absolute()), str(draft)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        cause = last_line if done.returncode == 1 else f"exit status {done.returncode}; it may have run out of memory"
        raise InputError(f"the model {model} could not be converted ({cause})")
