"""Results of stages on disk, found by the content of everything that they depend on."""

import hashlib
import zlib
from functools import cache
from pathlib import Path

import align
import ingest
from ingest.languages import rules_digest
from ingest.storage.cache import cache_folder
from ingest.storage.files import atomic_write


def cache_key(*parts: bytes) -> str:
    digest = hashlib.sha256(_code_digest() + rules_digest().encode())
    for part in parts:
        digest.update(len(part).to_bytes(8) + part)
    return digest.hexdigest()


def read_cached(key: str) -> bytes | None:
    """Read the result under the key, unless it is gone or damaged."""
    try:
        return zlib.decompress((cache_folder("stages") / key).read_bytes())
    except (FileNotFoundError, zlib.error):
        return None


def write_cached(key: str, result: bytes) -> None:
    with atomic_write(cache_folder("stages") / key) as draft:
        draft.write_bytes(zlib.compress(result, zlib.Z_NO_COMPRESSION))  # For its checksum.


@cache
def _code_digest() -> bytes:
    """Hash the stages' own code and weights, so that no release meets the results of another."""
    digest = hashlib.sha256()
    for folder in (Path(ingest.__file__).parent, Path(align.__file__).parent, Path(__file__).parent):
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".py", ".toml", ".json"):
                digest.update(file.read_bytes())
    return digest.digest()
