"""The file with a graph's audits: which samples were drawn, and every verdict. No build writes to it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.storage.files import atomic_write, read_text
from kg.graph.audit.records import Design, Subject, Verdict
from kg.graph.store.folder import AUDITS

FORMAT = 1


@dataclass(slots=True)
class Stamp:
    format: int


@dataclass(slots=True)
class AuditLog(Stamp):
    samples: dict[Subject, Design] = field(default_factory=dict)
    verdicts: list[Verdict] = field(default_factory=list)
    """They are in the order of time, and none is ever taken out."""


def read_log(folder: Path) -> AuditLog:
    if not (file := folder / AUDITS).exists():
        return AuditLog(FORMAT)
    text = read_text(file)
    try:
        if (stamped := msgspec.json.decode(text, type=Stamp).format) > FORMAT:
            raise InputError.at(file, f"has format {stamped}, from a newer Encyclograph; upgrade to open it")
        return msgspec.json.decode(text, type=AuditLog)
    except msgspec.DecodeError as error:
        raise InputError.at(file, f"is damaged ({error}); mend it, or move it away to begin anew") from error


@contextmanager
def amending_log(folder: Path) -> Iterator[AuditLog]:
    """Yield the log, which nobody else can change meanwhile, and then save it."""
    from filelock import FileLock

    with FileLock(folder / f".{AUDITS}.lock"):
        yield (log := read_log(folder))
        with atomic_write(folder / AUDITS) as draft, draft.open("wb") as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(log), indent=1))
            stream.flush()
            os.fsync(stream.fileno())
