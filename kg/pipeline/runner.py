"""Runs a stage over its batches, on any executor, skipping those whose result is cached."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, get_type_hints

from msgspec import msgpack

from kg.pipeline.cache import keep, key_of, recall

Batch = TypeVar("Batch")
Settings = TypeVar("Settings")
Result = TypeVar("Result")

QUEUED_PER_WORKER = 3


@dataclass(frozen=True, slots=True)
class Runner:
    """Batches and results travel as msgpack, by the stage's type annotations. Settings are records too."""

    executor: Executor
    workers: int

    def map(
        self,
        stage: Callable[[Batch, Settings], Result],
        batches: Iterable[Batch],
        settings: Settings,
        cached: bool = True,
    ) -> Iterator[Result]:
        """The results in order. Only a few batches are under way at a time, so `batches` may be a stream."""
        purpose = msgpack.encode([stage.__module__, stage.__qualname__, settings], enc_hook=repr)
        waiting: deque[tuple[str | None, Future[bytes] | bytes]] = deque()

        def finish() -> Result:
            key, result = waiting.popleft()
            if not isinstance(result, bytes):
                result = result.result()
                if key:
                    keep(key, result)
            return _decoders(stage)[1].decode(result)  # type: ignore[no-any-return]

        for batch in map(msgpack.encode, batches):
            key = key_of(purpose, batch) if cached else None
            known = recall(key) if key else None
            waiting.append((key, known or self.executor.submit(_run, stage, batch, settings)))
            while waiting and (len(waiting) > self.workers * QUEUED_PER_WORKER or _is_done(waiting[0][1])):
                yield finish()
        while waiting:
            yield finish()


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Records hold no cycles, and walking millions of them again and again would take a third of a build."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _run(stage: Callable[[Any, Any], Any], batch: bytes, settings: object) -> bytes:
    with without_cycle_collection():
        return msgpack.encode(stage(_decoders(stage)[0].decode(batch), settings))


def _is_done(result: Future[bytes] | bytes) -> bool:
    return isinstance(result, bytes) or result.done()


@cache
def _decoders(stage: Callable[..., Any]) -> tuple[msgpack.Decoder[Any], msgpack.Decoder[Any]]:
    batch, *_, result = get_type_hints(stage).values()
    return msgpack.Decoder(batch), msgpack.Decoder(result)
