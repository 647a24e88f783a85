"""Words the errors and batches the requests of the Wikimedia and CAB clients."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

import requests


def cause_of(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"HTTP {error.response.status_code} {error.response.reason}"
    return "no reply in time" if "timed out" in str(error) else "no connection, or it broke off"


def batches_by_length(
    values: Iterable[str], separator: str, max_length: int, max_count: int | None = None
) -> Iterator[list[str]]:
    """Split values into batches that stay within a length once they are joined and percent-encoded."""
    batch: list[str] = []
    length = 0
    for value in values:
        added = len(quote(value + separator, safe=""))
        if batch and (len(batch) == max_count or length + added > max_length):
            yield batch
            batch, length = [], 0
        batch.append(value)
        length += added
    if batch:
        yield batch
