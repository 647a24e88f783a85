"""Batches and samples of records."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(records: Iterable[T], size: int) -> Iterator[list[T]]:
    records = iter(records)
    while batch := list(islice(records, size)):
        yield batch


def sample_evenly(records: Sequence[T], at_most: int) -> list[T]:
    """Pick records at even steps from the first to the last; all of them if they are few."""
    if len(records) <= at_most:
        return list(records)
    return [records[step * (len(records) - 1) // max(at_most - 1, 1)] for step in range(at_most)]
