"""Results of stages on disk, found by the content of everything that they depend on."""

import hashlib
import zlib
from functools import cache
from pathlib import Path

import align
import ingest
from ingest.languages import rules_digest
from ingest.storage.cache import cache_folder
from ingest.storage.files import replacing

CHECKSUM = 4


def key_of(*parts: bytes) -> str:
    digest = hashlib.sha256(_code() + rules_digest().encode())
    for part in parts:
        digest.update(len(part).to_bytes(8) + part)
    return digest.hexdigest()


def recall(key: str) -> bytes | None:
    """What was kept under the key, unless it is gone or damaged."""
    try:
        kept = _file(key).read_bytes()
    except FileNotFoundError:
        return None
    result = kept[CHECKSUM:]
    return result if kept[:CHECKSUM] == _checksum(result) else None


def keep(key: str, result: bytes) -> None:
    with replacing(_file(key)) as draft, draft.open("wb") as file:
        file.writelines([_checksum(result), result])


def _file(key: str) -> Path:
    return cache_folder("stages") / key


def _checksum(result: bytes) -> bytes:
    return zlib.crc32(result).to_bytes(CHECKSUM)


@cache
def _code() -> bytes:
    """The stages' own code and weights, so that no release meets the results of another."""
    digest = hashlib.sha256()
    for folder in (Path(ingest.__file__).parent, Path(align.__file__).parent, Path(__file__).parent):
        for file in sorted(folder.rglob("*")):
            if file.suffix in (".py", ".toml", ".json"):
                digest.update(file.read_bytes())
    return digest.digest()
