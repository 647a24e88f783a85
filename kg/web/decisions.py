"""The decisions as the pages see them: read again whenever a file of theirs, or the graph, has changed."""

from threading import Lock

from ingest.errors import InputError
from kg.graph.graph import Graph
from kg.graph.lookup.decisions import Decisions, Ledger
from kg.web.reloading import file_version


class DecisionReloader:
    def __init__(self) -> None:
        self._lock = Lock()
        self._ledger: Ledger | None = None
        self._read: tuple[object, Decisions] | None = None

    def ledger(self, graph: Graph) -> Ledger:
        with self._lock:
            if not self._ledger or self._ledger.graph is not graph:
                self._ledger = Ledger(graph)
            return self._ledger

    def get(self, graph: Graph) -> Decisions:
        """Return the latest decisions. If they cannot be read, the result says why and has none."""
        try:
            ledger = self.ledger(graph)
            with self._lock:
                version = ledger, [file_version(file) for file in ledger.files.all]
                if not self._read or self._read[0] != version:
                    self._read = version, ledger.read()
                return self._read[1]
        except (InputError, OSError) as error:
            return Decisions(graph, [], problem=str(error))
