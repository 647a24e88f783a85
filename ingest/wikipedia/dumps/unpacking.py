"""Opens a file that is plain or packed with gzip or bzip2, which its first bytes tell."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from isal import igzip, isal_zlib

from ingest.errors import InputError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

CUT_SHORT = "ends too early; its download may have been cut short"

_BZIP2, _GZIP = b"BZh", b"\x1f\x8b"
_BUFFER_BYTES = 1 << 20


@contextmanager
def opened(file: Path, threads: int = 1) -> Iterator["io.BufferedReader[Any]"]:
    """Only bzip2 can be unpacked by several threads."""
    with io.BufferedReader(file.open("rb", buffering=0), _BUFFER_BYTES) as raw:
        if not raw.peek().startswith((_BZIP2, _GZIP)):
            yield raw
            return
        with io.BufferedReader(_Unpacked(file, raw, threads), _BUFFER_BYTES) as stream:
            yield stream


class _Unpacked(io.RawIOBase):
    """Unpacks a file and words its faults. These decoders are several times as fast as Python's own."""

    def __init__(self, file: Path, packed: "io.BufferedReader[Any]", threads: int) -> None:
        self._file = file
        if packed.peek(3).startswith(_GZIP):
            self._decoder = igzip.open(packed)
        else:
            import indexed_bzip2

            self._decoder = indexed_bzip2.open(packed, parallelization=threads)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        try:
            return int(self._decoder.readinto(buffer))
        except (EOFError, OSError, RuntimeError, ValueError, isal_zlib.error) as error:  # type: ignore[misc]
            # indexed_bzip2 has no classes of its own for its errors.
            if isinstance(error, EOFError) or str(error).startswith(("End of file", "Truncated")):
                raise InputError.at(self._file, CUT_SHORT) from error
            raise InputError.at(self._file, f"is damaged ({error})") from error

    def close(self) -> None:
        self._decoder.close()
        super().close()
