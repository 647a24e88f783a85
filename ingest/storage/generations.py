"""Replaces the folders that users keep atomically, by writing numbered generations."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.files import atomic_write


@dataclass(frozen=True, slots=True)
class FolderFormat:
    """Reads and writes one kind of folder that users keep, such as a graph or an index.

    It holds numbered generations and a stamp that names the current one. Replacing the stamp is the only step
    that readers can see, so they meet the old contents or the new, wherever a writer dies.
    """

    kind: str
    version: int

    def stamp(self, folder: Path) -> Path:
        return folder / f"encyclograph-{self.kind}.json"

    def current(self, folder: Path) -> Path:
        """Return the subfolder with the last finished contents."""
        if not self.stamp(folder).is_file():
            cause = f"is not an Encyclograph {self.kind}" if folder.exists() else "does not exist"
            raise InputError(f"{folder} {cause}")
        if not (generation := self._generation(folder)):
            raise InputError.at(folder, f"this {self.kind} was never finished; run the command that makes it again")
        return folder / f"generation-{generation}"

    def check_writable(self, folder: Path) -> None:
        """Refuse a place that holds anything else, or a newer format."""
        if self.stamp(folder).is_file():
            self._generation(folder)
        elif folder.exists() and (not folder.is_dir() or any(path.name != ".lock" for path in folder.iterdir())):
            raise InputError(f"{folder} exists and is not an Encyclograph {self.kind}; choose another place")

    @contextmanager
    def rewriting(self, folder: Path) -> Iterator[Path]:
        """Yield an empty subfolder, which becomes the current one only if the block ends well."""
        from filelock import FileLock

        self.check_writable(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            if not self.stamp(folder).exists():
                self._write_stamp(folder, 0)
            generation = self._generation(folder) + 1
            self._delete_other_generations(folder)
            try:
                (draft := folder / f"generation-{generation}").mkdir()
                yield draft
                self._write_stamp(folder, generation)
            finally:
                self._delete_other_generations(folder)

    def _generation(self, folder: Path) -> int:
        try:
            stamp = json.loads(self.stamp(folder).read_bytes())
            version, generation = int(stamp["format"]), int(stamp["generation"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError.at(self.stamp(folder), f"is damaged ({error})") from error
        if version > self.version:
            cause = f"this {self.kind} has format {version}, from a newer Encyclograph; upgrade to open it"
            raise InputError.at(folder, cause)
        return generation

    def _write_stamp(self, folder: Path, generation: int) -> None:
        with atomic_write(self.stamp(folder)) as draft, draft.open("w", encoding="utf-8") as file:
            json.dump({"format": self.version, "generation": generation}, file)
            file.flush()
            os.fsync(file.fileno())

    def _delete_other_generations(self, folder: Path) -> None:
        current = f"generation-{self._generation(folder)}"
        for path in folder.glob("generation-[0-9]*"):
            if path.name != current:
                shutil.rmtree(path, ignore_errors=True)
