"""A graph's folder: the triples and the notes are kept, and all else is made from them."""

import gzip
from collections.abc import Iterator
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.generations import FolderFormat

GRAPH = FolderFormat("graph", 1)
TRIPLES = "graph.nt.gz"
NOTES = "notes.sqlite"
STORE = "store"
CORRECTIONS = "corrections.sssom.tsv"
"""Beside the generations, so that it outlasts them."""

CHUNK_BYTES = 48 << 20
"""Loading holds two chunks and the store's own copy of one in memory. Smaller ones leave the store in more pieces."""


def read_chunks(file: Path, size: int = CHUNK_BYTES) -> Iterator[bytes]:
    """The lasting form, in pieces of whole lines."""
    from isal import igzip, isal_zlib

    try:
        with igzip.open(file, "rb") as stream:
            while chunk := stream.read(size):
                yield chunk + stream.readline()
    except (FileNotFoundError, EOFError, gzip.BadGzipFile, isal_zlib.error) as error:  # type: ignore[misc]
        raise InputError.at(file, f"is missing or damaged ({error}); build the graph again") from error
