"""Keeps a server's answers for a month, and beyond that for as long as the server cannot be asked."""

import logging
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from ingest.errors import InputError
from ingest.storage.cache import KeyValueCache

T = TypeVar("T")

MAX_AGE_DAYS = 30
_SECONDS_A_DAY = 24 * 3600
_SECONDS_BETWEEN_TRIES = 3600
"""Each try at a server that is out of reach takes many seconds, and a build would make one for every batch."""

_last_failures: dict[str, float] = {}
_times_of_answers: dict[str, set[float]] = {}

log = logging.getLogger(__name__)


class _Answer(NamedTuple, Generic[T]):
    fetched_at: float
    value: T


class ReplyCache(Generic[T]):
    """Keeps answers title by title, so that they also serve a run whose batches fall differently."""

    def __init__(self, url: str, question: str, answer_type: type[T]) -> None:
        self._url = url
        dated_type: Any = _Answer[answer_type]  # type: ignore[valid-type]
        self._answers: KeyValueCache[_Answer[T]] = KeyValueCache("replies", f"{url} dated {question}", dated_type)

    def get_or_fetch(
        self, keys: Iterable[str], fetch: Callable[[Iterator[str]], Iterable[Mapping[str, T]]]
    ) -> dict[str, T]:
        """Return an answer for each key, as `KeyValueCache` does. Old answers serve only if fetching fails."""
        wanted, now = list(dict.fromkeys(keys)), time.time()
        has_just_failed = now - _last_failures.get(self._url, -math.inf) < _SECONDS_BETWEEN_TRIES
        oldest = -math.inf if has_just_failed else now - MAX_AGE_DAYS * _SECONDS_A_DAY

        def fetch_dated(unknown: Iterator[str]) -> Iterator[dict[str, _Answer[T]]]:
            for batch in fetch(unknown):
                yield {key: _Answer(now, value) for key, value in batch.items()}

        try:
            answers = self._answers.get_or_fetch(wanted, fetch_dated, lambda answer: answer.fetched_at > oldest)
        except InputError:
            answers = self._answers.read(wanted)
            if len(answers) < len(wanted):
                raise
            _last_failures[self._url] = now
            log.warning("%s does not answer, so its answers of over %d days ago are used", self._url, MAX_AGE_DAYS)
        _times_of_answers.setdefault(self._url, set()).update(answers[key].fetched_at for key in wanted)
        return {key: answers[key].value for key in wanted}


def take_times_of_answers(url: str) -> set[float]:
    """Tell when a server gave the answers that have been used since this was last asked."""
    return _times_of_answers.pop(url, set())
