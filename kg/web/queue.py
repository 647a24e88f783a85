"""Hands the doubtful links to reviewers, so that no two are shown the same one."""

import time
from collections import defaultdict
from collections.abc import Container, Iterable
from threading import Lock

from ingest.records import DivisionKey

LEASE_SECONDS = 15 * 60
"""A link that a reviewer has left on the screen for so long may go to another."""


class ReviewQueue:
    """Knows links by their divisions and not by their places, which a new build changes."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._leases: dict[str, tuple[DivisionKey, float]] = {}
        self._skipped: dict[str, set[DivisionKey]] = defaultdict(set)

    def take_next(
        self, reviewer: str, doubtful: Iterable[DivisionKey], settled: Container[DivisionKey]
    ) -> DivisionKey | None:
        """Lease the first link that nobody has settled or is looking at, and that the reviewer has not skipped."""
        with self._lock:
            passed = self._skipped[reviewer] | self._of_others(reviewer).keys()
            self._leases.pop(reviewer, None)
            if key := next((key for key in doubtful if key not in settled and key not in passed), None):
                self._leases[reviewer] = key, time.monotonic() + LEASE_SECONDS
            return key

    def take(self, reviewer: str, key: DivisionKey) -> str | None:
        """Lease a link that the reviewer has chosen. If another is looking at it too, name that one."""
        with self._lock:
            self._leases[reviewer] = key, time.monotonic() + LEASE_SECONDS
            return self._of_others(reviewer).get(key)

    def skip(self, reviewer: str, key: DivisionKey) -> None:
        with self._lock:
            self._skipped[reviewer].add(key)

    def has_skipped(self, reviewer: str) -> bool:
        return bool(self._skipped.get(reviewer))

    def start_over(self, reviewer: str) -> None:
        with self._lock:
            self._skipped.pop(reviewer, None)

    def _of_others(self, reviewer: str) -> dict[DivisionKey, str]:
        now = time.monotonic()
        return {key: name for name, (key, end) in self._leases.items() if name != reviewer and end > now}
