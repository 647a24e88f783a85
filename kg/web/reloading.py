"""A folder's graph, opened anew after each build."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

from ingest.errors import InputError
from kg.graph.graph import Graph
from kg.graph.store.folder import GRAPH


def file_version(file: Path) -> tuple[int, ...] | None:
    """Return what changes whenever a file is saved or replaced, with its time first. A missing file has none."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class GraphReloader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = Lock()
        self._version = file_version(GRAPH.stamp(folder)) if folder.is_dir() else None
        self._graph = Graph(folder)

    def get(self) -> Graph:
        """Return the latest graph. While the folder holds no finished one, as before a new build, the last serves."""
        with self._lock, suppress(InputError, OSError):
            # Not `Graph.is_current`: a folder that is deleted and built again counts its generations from the start.
            if (now := file_version(GRAPH.stamp(self._folder))) != self._version:
                self._graph, self._version = Graph(self._folder), now
        return self._graph
