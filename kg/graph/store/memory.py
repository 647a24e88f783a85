"""What a graph's folder remembers from build to build for the sake of people's decisions."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.storage.files import atomic_write
from ingest.tables.correction_log import read_corrections
from ingest.tables.corrections import Correction, DivisionRef
from kg.graph.store.folder import CORRECTIONS, MEMORY
from kg.graph.store.notes import last_corrections


@dataclass(frozen=True, slots=True)
class Location:
    """Says where a file is, both from the graph's folder and in full, so that either can be moved."""

    relative: str
    absolute: str

    @classmethod
    def of(cls, path: Path, folder: Path) -> "Location":
        path, folder = path.resolve(), folder.resolve()
        relative = Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path
        return cls(relative.as_posix(), str(path))

    def find(self, folder: Path) -> Path:
        beside = (folder.resolve() / self.relative).resolve()
        return beside if beside.exists() else Path(self.absolute)


@dataclass(frozen=True, slots=True)
class Memory:
    folder: str = ""
    """The graph was built here."""
    named: Location | None = None
    """This file was given as `--corrections`."""
    is_borrowed: bool = False
    """The named file belongs to the graph that this one was copied from."""
    anchors: dict[str, tuple[DivisionRef, ...]] = field(default_factory=dict)
    """These are the anchors of the rows that have none of their own, by what each row claims."""
    indexes: dict[str, Location] = field(default_factory=dict)
    live: dict[str, tuple[str, str | None, str, str]] = field(default_factory=dict)
    """These two are the page sources, by language: an index's folder, or the fields of a `LiveLocation`."""

    def with_anchors(self, rows: Sequence[Correction]) -> list[Correction]:
        """Give rows the anchors that are remembered for them.

        A row may have been edited, or typed in place of another on the same id. Nobody can tell which, so it holds
        only if the id still names the text that it did.
        """
        claims = {row.claim for row in rows} if self.anchors else set()
        gone = (cited for claim, both in self.anchors.items() if claim not in claims for cited in both)
        strict = {cited.key: cited._replace(anchor=cited.anchor._replace(rival=100)) for cited in gone if cited.anchor}
        return [_anchored(row, self.anchors.get(row.claim), strict) if self.anchors else row for row in rows]


@dataclass(frozen=True, slots=True)
class DecisionFiles:
    own: Path
    named: Path | None = None
    is_borrowed: bool = False

    @property
    def all(self) -> list[Path]:
        """List the files so that the one that has the last word, and takes new decisions, is the last."""
        if not self.named:
            return [self.own]
        return [self.named, self.own] if self.is_borrowed else [self.own, self.named]

    @property
    def writable(self) -> list[Path]:
        return [self.own] if self.is_borrowed else self.all

    @property
    def named_for_writing(self) -> str | None:
        """Give the path of the named file, unless it is another graph's."""
        return str(self.named) if self.named and not self.is_borrowed else None

    def read(self) -> list[Correction]:
        if self.named and not self.named.exists():
            remedy = f"name its new place with `kg build --corrections`, or name {self.own} to do without it"
            raise InputError.at(self.named, f"this file of decisions is missing; {remedy}")
        return [row for file in self.all if file.exists() for row in read_corrections(file)]


def read_memory(folder: Path) -> Memory:
    """Read what the folder remembers. A graph of format 1 knows only the full path of its corrections file."""
    try:
        return msgspec.json.decode((folder / MEMORY).read_bytes(), type=Memory)
    except FileNotFoundError:
        if not (named := last_corrections(folder)):
            return Memory()
        # If another file of that name lies with the graph, both were probably copied from where the path leads.
        beside = (place / named.name for place in (folder.resolve(), folder.resolve().parent))
        is_copy = any(file != named and file.exists() for file in beside)
        return Memory(str(folder.resolve()), Location.of(named, folder), is_borrowed=is_copy)
    except msgspec.DecodeError as error:
        remedy = "delete it, and build again with any --corrections that you gave before"
        raise InputError.at(folder / MEMORY, f"is damaged ({error}); {remedy}") from error


def write_memory(memory: Memory, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with atomic_write(folder / MEMORY) as draft, draft.open("wb") as stream:
        stream.write(msgspec.json.encode(memory))
        stream.flush()
        os.fsync(stream.fileno())


def decision_files(folder: Path, memory: Memory) -> DecisionFiles:
    """Find a graph's files of decisions. A copy of a graph reads the original's file, but never writes to it."""
    own = folder / CORRECTIONS
    if not memory.named or (named := memory.named.find(folder)) == own.resolve():
        return DecisionFiles(own)
    is_copy = memory.folder != str(folder.resolve()) and Path(memory.folder, MEMORY).exists()
    is_originals = str(named) == memory.named.absolute
    return DecisionFiles(own, named, memory.is_borrowed or (is_copy and is_originals))


def anchors_to_remember(
    rows: Iterable[Correction], anchored: Iterable[Correction]
) -> dict[str, tuple[DivisionRef, ...]]:
    pairs = zip(rows, anchored, strict=True)
    return {row.claim: complete.cited for row, complete in pairs if row.cited != complete.cited}


def _anchored(
    row: Correction, remembered: tuple[DivisionRef, ...] | None, strict: dict[DivisionKey, DivisionRef]
) -> Correction:
    known = {cited.key: cited for cited in remembered} if remembered else strict
    subject, *other = (cited if cited.anchor else known.get(cited.key, cited) for cited in row.cited)
    if remembered and row.unmarked:  # It was found to be a person's, and stays so whatever later builds link.
        row = replace(row, exported=False, unmarked=None)
    return replace(row, subject=subject, other=other[0] if other else None)
