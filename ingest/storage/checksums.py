"""Names a file by its contents, so that a reader of the graph can check that they have the same one."""

import hashlib
import unicodedata
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Checksum:
    name: str
    """It says nothing of where the file lies on this machine."""
    sha256: str

    @classmethod
    def of(cls, file: Path) -> "Checksum":
        with file.open("rb") as stream:
            return cls(recorded_name(file.name), hashlib.file_digest(stream, "sha256").hexdigest())


def recorded_name(name: str) -> str:
    """Write a name alike on every system, and without the bytes that are no text."""
    return unicodedata.normalize("NFC", name).encode(errors="replace").decode()
