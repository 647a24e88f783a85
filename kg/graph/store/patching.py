"""Makes a store from the last generation's, by changing only the triples that differ."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pyoxigraph

from ingest.errors import InputError
from kg.graph.store.folder import OXIGRAPH, STORE, TRIPLES, read_chunks
from kg.graph.vocabulary import LEXICOG

MAX_CHANGES = 200_000
"""The lines that differ are held in memory. Beyond so many, the store is loaded anew."""
LOOKAHEAD_BYTES = 8 << 20
"""After a change, the place where the two graphs agree again is sought so far ahead in the earlier one."""

_EDITION = f"<{LEXICOG}LexicographicResource> .".encode()


class Difference(NamedTuple):
    removed: list[bytes]
    added: list[bytes]
    lines: int
    """The later version has so many in all."""


def patch_store(earlier: Path, batches: Iterable[bytes], folder: Path) -> bool:
    """Make a store of these triples from that of an earlier generation, and tell whether that could be done.

    If not, there is no `folder`, and some batches may be left unread.
    """
    difference = find_difference(_until_damage(earlier / TRIPLES), batches)
    # A store keeps the strings of the triples that it drops, and an edition that is left out must leave no text behind.
    if not difference or any(line.endswith(_EDITION) for line in difference.removed):
        return False
    with suppress(OSError, RuntimeError, SyntaxError):  # The earlier generation is damaged.
        # The count differs if the earlier store was not true to its triples, or if a line stands twice.
        if _patch(earlier / STORE / OXIGRAPH, difference, folder) == difference.lines:
            return True
    shutil.rmtree(folder, ignore_errors=True)
    return False


def find_difference(earlier: Iterator[bytes], later: Iterable[bytes]) -> Difference | None:
    """Compare two texts that come in pieces of whole lines. Give up if too many lines differ.

    The result is exact in any order of the lines. Stretches that have kept their order are passed over unsplit.
    """
    surplus: Counter[bytes] = Counter()
    ahead, lines = bytearray(), 0
    for batch in later:
        while len(ahead) < len(batch) + LOOKAHEAD_BYTES and (chunk := next(earlier, None)) is not None:
            ahead += chunk
        lines += batch.count(b"\n")
        end = len(batch)
        if not ahead.startswith(batch):
            end = _end_of_last_line(batch, ahead)
            _tally(surplus, batch, +1)
            _tally(surplus, bytes(ahead[:end]), -1)
        del ahead[:end]
        if len(surplus) > MAX_CHANGES:
            return None
    for chunk in chain([bytes(ahead)], earlier):
        _tally(surplus, chunk, -1)
        if len(surplus) > MAX_CHANGES:
            return None
    return Difference(list(-surplus), list(+surplus), lines)


def _end_of_last_line(batch: bytes, ahead: bytearray) -> int:
    """Find where the batch's last line ends in the earlier text. It is 0 if the line is not there."""
    last_line = batch[batch.rfind(b"\n", 0, -1) + 1 :]
    start = ahead.find(last_line)
    return start + len(last_line) if start >= 0 else 0


def _tally(surplus: Counter[bytes], lines: bytes, step: int) -> None:
    for line in lines.splitlines():
        if count := surplus.pop(line, 0) + step:
            surplus[line] = count


def _until_damage(file: Path) -> Iterator[bytes]:
    """Read triples as far as they can be read. Any that are missed stay in the store, and so spoil its count."""
    with suppress(InputError):
        yield from read_chunks(file)


def _patch(earlier: Path, difference: Difference, folder: Path) -> int:
    """Change a checkpoint of the store, which shares its files where it can, and count the triples in it."""
    pyoxigraph.Store.read_only(str(earlier)).backup(folder)
    store = pyoxigraph.Store(folder)
    for quad in pyoxigraph.parse(b"\n".join(difference.removed), pyoxigraph.RdfFormat.N_TRIPLES, lenient=True):
        store.remove(quad)
    store.extend(pyoxigraph.parse(b"\n".join(difference.added), pyoxigraph.RdfFormat.N_TRIPLES, lenient=True))
    store.flush()
    return len(store)
