"""The corrections file as the pages see it: a decision shows as soon as it is saved, before any build follows it."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.tables.corrections import Correction, add_correction, read_corrections, remove_correction
from kg.web.reloading import file_version


class Decisions:
    def __init__(self, corrections: Sequence[Correction] = (), problem: str = "") -> None:
        self.all = [correction for correction in corrections if not correction.exported]
        self.problem = problem
        """Why the file could not be read, if it could not."""
        self._on: defaultdict[DivisionKey, list[Correction]] = defaultdict(list)
        for correction in self.all:
            for cited in filter(None, [correction.subject, correction.other]):
                self._on[cited.key].append(correction)

    def on(self, key: DivisionKey) -> list[Correction]:
        """Those that name the division, the oldest first."""
        return self._on.get(key, [])


@dataclass(frozen=True, slots=True)
class Step:
    correction: Correction
    overturned: tuple[Correction, ...]
    previous: str
    """The id of the step that the same reviewer took before; may be empty."""
    place: int | None
    """Where in the queue it was taken, if there."""


class Journal:
    """Reads and changes the file, and remembers what each change replaced, so that it can be undone."""

    def __init__(self) -> None:
        self.steps: dict[str, Step] = {}
        self._read: tuple[object, Decisions] = (None, Decisions())
        self._lock = Lock()

    def read(self, file: Path) -> Decisions:
        seen, decisions = self._read
        if (now := (file, file_version(file))) != seen:
            try:
                decisions = Decisions(_rows(file))
            except (InputError, OSError) as error:
                decisions = Decisions(problem=str(error))
            self._read = now, decisions
        return decisions

    def decide(self, file: Path, correction: Correction, previous: str, place: int | None) -> str:
        """Return the step's id once the decision is on the disk."""
        with self._lock:
            before = _rows(file)
            add_correction(file, correction)
            *others, saved = _rows(file)
            kept, step = set(others), secrets.token_hex(4)
            self.steps[step] = Step(saved, tuple(row for row in before if row not in kept), previous, place)
        return step

    def undo(self, file: Path, step: str) -> Step:
        with self._lock:
            if not (taken := self.steps.get(step)) or taken.correction not in _rows(file):
                raise InputError("that step can no longer be undone; take it back from the list of decisions")
            # Restoring comes first, so that a failure in between loses nothing.
            for row in taken.overturned:
                add_correction(file, row)
            if taken.correction not in taken.overturned:
                remove_correction(file, taken.correction)
            return self.steps.pop(step)


def _rows(file: Path) -> list[Correction]:
    return read_corrections(file) if file.exists() else []
