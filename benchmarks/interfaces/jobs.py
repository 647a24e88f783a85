"""What is timed, and how."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

WORD = "Bosnia"
ARTICLE = f"Britannica-1823/{WORD}"
SEARCHED = "river"
ARGUMENTS = {"article": ARTICLE, "concept": WORD, "word": WORD, "name": WORD, "place": WORD, "field": "botany"}
"""These are given where a named query requires them. Both sizes of the corpus have them."""

REPEAT_BELOW_SECONDS = 0.5


class NotTimed(Exception):
    """A job cannot run here, for the reason given."""


class Job(NamedTuple):
    name: str
    run: Callable[[], int]
    """It returns the size of its output, in rows or bytes."""
    is_repeatable: bool = False


class Timing(NamedTuple):
    seconds: float
    output: int


@dataclass(frozen=True)
class Workspace:
    corpus: Path
    graph: Path
    """Jobs may save decisions in this copy."""
    scratch: Path


def measure(job: Job) -> Timing:
    """Take the CPU time of a job. A short one runs twice, since the first run also loads code."""
    best = _run(job)
    if job.is_repeatable and best.seconds < REPEAT_BELOW_SECONDS:
        best = min(best, _run(job))
    return best


def _run(job: Job) -> Timing:
    others = _seconds_of_children()
    start = time.process_time()
    output = job.run()
    own = time.process_time() - start
    return Timing(own + _seconds_of_children() - others, output)


def _seconds_of_children() -> float:
    """Count the processes that have ended, such as commands, and those that still run, such as a server's workers."""
    process = psutil.Process()
    ended = process.cpu_times()
    seconds = ended.children_user + ended.children_system
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            running = child.cpu_times()
            seconds += running.user + running.system
    return float(seconds)
