"""Replaces the folders that users keep atomically, by writing numbered generations."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.files import atomic_write

_REMEDY = "run the command that made the folder again, which keeps your own files in it"


class _DamagedStamp(InputError):
    """The stamp is there, but cannot be read."""


@dataclass(frozen=True, slots=True)
class FolderFormat:
    """Reads and writes one kind of folder that users keep, such as a graph or an index.

    It holds numbered generations and a stamp that names the current one. Replacing the stamp is the only step
    that readers can see, so they meet the old contents or the new, wherever a writer dies.
    """

    kind: str
    version: int
    contents: tuple[str, ...] = ()
    """A generation with one of these files shows that the folder is of this kind, even if the stamp is lost."""
    companions: tuple[str, ...] = ()
    """These files lie beside the generations. A folder that holds nothing else may be written to."""

    def stamp(self, folder: Path) -> Path:
        return folder / f"encyclograph-{self.kind}.json"

    def current(self, folder: Path) -> Path:
        """Return the subfolder with the last finished contents."""
        if not self.stamp(folder).is_file():
            if self._has_contents(folder):
                raise InputError.at(self.stamp(folder), f"is missing; {_REMEDY}")
            cause = f"is not an Encyclograph {self.kind}" if folder.exists() else "does not exist"
            raise InputError(f"{folder} {cause}")
        if not (generation := self._generation(folder)):
            raise InputError.at(folder, f"this {self.kind} was never finished; run the command that makes it again")
        return folder / f"generation-{generation}"

    def check_writable(self, folder: Path) -> None:
        """Refuse a place that holds anything else, or a newer format."""
        if self.stamp(folder).is_file():
            with suppress(_DamagedStamp):
                self._generation(folder)
        elif folder.exists() and not self._has_contents(folder) and not self._is_vacant(folder):
            raise InputError(f"{folder} exists and is not an Encyclograph {self.kind}; choose another place")

    def restore_stamp(self, folder: Path) -> None:
        """Replace a lost or damaged stamp by one that names the oldest generation, since a later one is a draft."""
        self.check_writable(folder)
        if folder.is_dir():
            try:
                self._generation(folder)
            except (FileNotFoundError, _DamagedStamp):
                self._write_stamp(folder, min(_generations(folder), default=0))

    @contextmanager
    def rewriting(self, folder: Path) -> Iterator[Path]:
        """Yield an empty subfolder, which becomes the current one only if the block ends well."""
        from filelock import FileLock

        self.check_writable(folder)
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            self.restore_stamp(folder)
            generation = self._generation(folder) + 1
            self._delete_other_generations(folder)
            try:
                (draft := folder / f"generation-{generation}").mkdir()
                yield draft
                self._write_stamp(folder, generation)
            finally:
                self._delete_other_generations(folder)

    def _has_contents(self, folder: Path) -> bool:
        return any((path / name).is_file() for path in _generations(folder).values() for name in self.contents)

    def _is_vacant(self, folder: Path) -> bool:
        allowed = {".lock", *self.companions, *(f".{name}.lock" for name in self.companions)}
        return folder.is_dir() and all(path.name in allowed for path in folder.iterdir())

    def _generation(self, folder: Path) -> int:
        try:
            stamp = json.loads(self.stamp(folder).read_bytes())
            version, generation = int(stamp["format"]), int(stamp["generation"])
        except (ValueError, KeyError, TypeError) as error:
            raise _DamagedStamp.at(self.stamp(folder), f"is damaged ({error}); {_REMEDY}") from error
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
        current = self._generation(folder)
        for number, path in _generations(folder).items():
            if number != current:
                shutil.rmtree(path, ignore_errors=True)


def _generations(folder: Path) -> dict[int, Path]:
    numbered = ((path.name.removeprefix("generation-"), path) for path in folder.glob("generation-[1-9]*"))
    return {int(number): path for number, path in numbered if number.isdecimal()}
