"""Finds a model's converted form in the cache, and converts it if there is none."""

import logging
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import msgspec
from filelock import FileLock

from align.encoders.originals import fetch, local_folder
from ingest.errors import InputError
from ingest.storage.cache import cache_folder, text_digest

FORMAT = 1
"""Raise this whenever conversion comes to write something else."""
MANIFEST = "manifest.json"

Tier = Literal["static", "transformer"]

_TIER_FILES: dict[Tier, str] = {"static": "static.npy", "transformer": "int8.onnx"}
"""A manifest that lists this file has the whole tier."""
_DRAFT = "draft"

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
    commit: str | None = None
    """A hub model stays at this commit, so that both tiers are of the same model."""


@dataclass(frozen=True, slots=True)
class ConvertedModel:
    folder: Path
    manifest: ModelManifest = field(hash=False)


def converted(model: str, tier: Tier = "static") -> ConvertedModel:
    """Return the model of a hub name or folder. The tier is converted now if it never was, and the other is not."""
    name, state = _cache_names(model)
    folder = cache_folder("models") / name / state
    if not _has_tier(folder, tier):
        with FileLock(cache_folder("models") / f"{name}.lock"):
            if not _has_tier(folder, tier):
                _add_tier(model, tier, folder)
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


def _whole_manifest(folder: Path) -> ModelManifest | None:
    """Return the manifest, unless it or one of its files is missing or damaged."""
    try:
        manifest = _read_manifest(folder)
        is_whole = all((folder / name).stat().st_size == size for name, size in manifest.sizes.items())
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    return manifest if is_whole else None


def _has_tier(folder: Path, tier: Tier) -> bool:
    manifest = _whole_manifest(folder)
    return manifest is not None and _TIER_FILES[tier] in manifest.sizes


def _add_tier(model: str, tier: Tier, folder: Path) -> None:
    """Convert a tier in a draft and move it in, the manifest last, since others may be using the other tier."""
    if not (earlier := _whole_manifest(folder)):
        shutil.rmtree(folder.parent, ignore_errors=True)
    draft = folder.with_name(_DRAFT)
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        original = fetch(model, earlier.commit if earlier else None)
        _convert(model, original, tier, draft)
        added = _read_manifest(draft)
        sizes = added.sizes | (earlier.sizes if earlier else {})
        commit = None if local_folder(model) else original.name
        (draft / MANIFEST).write_bytes(msgspec.json.encode(replace(added, sizes=sizes, commit=commit)))
        folder.mkdir(exist_ok=True)
        new_files = sizes.keys() - (earlier.sizes if earlier else ())
        for name in (*new_files, MANIFEST):
            (draft / name).replace(folder / name)
    except BaseException:
        shutil.rmtree(draft if earlier else folder.parent, ignore_errors=True)
        raise
    shutil.rmtree(draft)


def _convert(model: str, original: Path, tier: Tier, draft: Path) -> None:
    """Convert a model in a process of its own, which takes torch's gigabytes with it when it ends."""
    log.info("Converting the model %s; this is done once.", model)
    python = [sys.executable, "-P", "-X", "utf8"]
    command = [*python, "-m", "align.encoders.conversion", str(original.absolute()), tier, str(draft)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_line = done.stderr.strip().rpartition("\n")[2]
        cause = last_line if done.returncode == 1 else f"exit status {done.returncode}; it may have run out of memory"
        raise InputError(f"the model {model} could not be converted ({cause})")
