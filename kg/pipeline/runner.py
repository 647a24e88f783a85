"""Runs a stage over its batches, on any executor, skipping those whose result is cached."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar, get_args, get_type_hints

from msgspec import msgpack

from ingest.workers import finished, in_order, submit
from kg.pipeline.cache import cache_key, read_cached, write_cached

Output = TypeVar("Output")


@dataclass(frozen=True, slots=True)
class Runner:
    """Sends batches of records and their results as msgpack, which the stage's type annotations decode."""

    executor: Executor | None = None
    """Without one, batches run in this process."""
    workers: int = 1

    def map(
        self, stage: Callable[..., Output], batches: Iterable[object], *arguments: object, version: str | None = ""
    ) -> Iterator[Output]:
        """Yield `stage(batch, *arguments)` in order. Few batches are under way at a time, so they may be a stream.

        `version` stands for whatever else the results depend on, such as a model's file. With None, none is cached.
        """
        call = msgpack.encode([stage.__module__, stage.__qualname__, arguments, version], enc_hook=repr)
        decode: Callable[[bytes], Output] = msgpack.Decoder(get_type_hints(stage)["return"]).decode
        keys_to_write: deque[str | None] = deque()

        def start(batch: bytes) -> Future[bytes]:
            key = None if version is None else cache_key(call, batch)
            cached = key and read_cached(key)
            keys_to_write.append(None if cached else key)
            return finished(cached) if cached else submit(self.executor, _run, stage, batch, arguments)

        for result in in_order(map(start, map(msgpack.encode, batches)), self.workers):
            if key := keys_to_write.popleft():
                write_cached(key, result)
            yield decode(result)


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """Pause the cycle collector. Records hold no cycles, and walking millions of them takes a third of a build."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _run(stage: Callable[..., object], batch: bytes, arguments: tuple[object, ...]) -> bytes:
    batch_type, *_ = get_type_hints(stage).values()
    (record_type,) = get_args(batch_type)
    with without_cycle_collection():
        records = msgpack.decode(batch, type=list[record_type])  # type: ignore[valid-type]
        return msgpack.encode(stage(records, *arguments))
