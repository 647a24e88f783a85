"""A graph's folder: the triples, the notes and the register of names are kept, and all else is made from them."""

import gzip
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.generations import FolderFormat

TRIPLES = "graph.nt.gz"
NOTES = "notes.sqlite"
REGISTER = "register.msgpack"
STORE = "store"
CORRECTIONS = "corrections.sssom.tsv"
MEMORY = "encyclograph-decisions.json"
PUBLISHED = "published"
AUDITS = "encyclograph-audits.json"
"""These lie beside the generations, so that they outlast them."""
GRAPH = FolderFormat("graph", 2, contents=(TRIPLES, NOTES), companions=(CORRECTIONS, AUDITS, PUBLISHED, MEMORY))

OXIGRAPH = "oxigraph"
NAMES = "names.sqlite"
TEXT_INDEX = "text"
SEAL = "seal.json"
STORE_VERSION = 2
"""Raise it when the store's contents would differ for the same triples, as after a change in how names are folded."""

CHUNK_BYTES = 1 << 20


def current_generation(folder: Path) -> Path | None:
    """Find the generation that a build is about to replace, if there is one."""
    with suppress(InputError):
        return GRAPH.current(folder)
    return None


def read_chunks(file: Path, size: int = CHUNK_BYTES) -> Iterator[bytes]:
    """Read the compressed triples in chunks of whole lines."""
    from isal import igzip, isal_zlib

    try:
        with igzip.open(file, "rb") as stream:
            if not stream.peek(1):
                raise EOFError("it is empty")
            while chunk := stream.read(size):
                yield chunk + stream.readline()
    except (FileNotFoundError, EOFError, gzip.BadGzipFile, isal_zlib.error) as error:  # type: ignore[misc]
        raise InputError.at(file, f"is missing or damaged ({error}); build the graph again") from error


def seal_of(store: Path) -> str:
    """Describe a finished store. One of another version, or with a file lost or cut short, no longer matches."""
    files = [*(store / OXIGRAPH).glob("*.sst"), *(store / OXIGRAPH).glob("MANIFEST*"), store / NAMES]
    sizes = {file.name: file.stat().st_size for file in files}
    return json.dumps({"version": STORE_VERSION, "sizes": sizes}, sort_keys=True)


def write_seal(store: Path) -> None:
    """Mark a store as finished. It has no `close`: its files are final once nothing refers to it."""
    (store / SEAL).write_text(seal_of(store), encoding="utf-8")


def is_sealed(store: Path) -> bool:
    with suppress(OSError, ValueError):
        return (store / SEAL).read_text(encoding="utf-8") == seal_of(store)
    return False


def writable_store(generation: Path) -> Path:
    """Choose where to make a store: in the graph's folder or, if that is read-only, in the cache."""
    from hashlib import file_digest

    from ingest.storage.cache import cache_folder

    if os.access(generation, os.W_OK):
        return generation / STORE
    with (generation / TRIPLES).open("rb") as file:
        return cache_folder("stores") / file_digest(file, "sha256").hexdigest()
