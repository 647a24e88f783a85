"""A graph's folder keeps a copy of what it last sent to each store, since that is all that it may take out again."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from isal import igzip

from ingest.storage.cache import text_digest
from ingest.storage.files import atomic_write
from kg.graph.publishing.destination import Destination
from kg.graph.store.folder import PUBLISHED


@contextmanager
def copies_folder(folder: Path | None, destination: Destination) -> Iterator[Path]:
    """Yield the place for a destination's copies. A read-only graph never changes, and so need not keep one."""
    if not folder or not os.access(folder, os.W_OK):
        with TemporaryDirectory() as temporary:
            yield Path(temporary)
        return
    place = folder / PUBLISHED / text_digest(f"{destination.store.rstrip('/')} {destination.graph}")
    place.mkdir(parents=True, exist_ok=True)
    with FileLock(place / ".lock"):
        yield place


def list_copies(place: Path) -> list[Path]:
    """List the newest first. There are several only if a publication was cut off before the store had answered."""
    return sorted(place.glob("[0-9]*.nt.gz"), reverse=True)


def write_copy(place: Path, chunks: Iterable[bytes]) -> Path:
    file = place / f"{time.time_ns()}.nt.gz"
    with atomic_write(file) as draft, igzip.open(draft, "wb") as stream:
        stream.writelines(chunks)
    return file
