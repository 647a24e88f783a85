"""A folder's graph, opened anew after each build."""

from contextlib import suppress
from pathlib import Path
from threading import Lock

from ingest.errors import InputError
from kg.graph.graph import Graph
from kg.graph.store.folder import GRAPH


def version(file: Path) -> tuple[int, ...] | None:
    """What changes whenever the file is saved or replaced, its time first; None if there is no such file."""
    try:
        status = file.stat()
    except FileNotFoundError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Latest:
    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()
        self._version = version(GRAPH.stamp(folder)) if folder.is_dir() else None
        self._graph = Graph(folder)

    def get(self) -> Graph:
        """While the folder holds no finished graph, as when it was deleted before a build, the last one serves."""
        with self._lock, suppress(InputError, OSError):
            # Not `Graph.is_current`: a folder that is deleted and built again counts its generations from the start.
            if (now := version(GRAPH.stamp(self._folder))) != self._version:
                self._graph, self._version = Graph(self._folder), now
        return self._graph
