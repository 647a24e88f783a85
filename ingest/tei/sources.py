"""Files to read, on disk or inside an archive. Nothing is ever unpacked to disk."""

import gzip
import hashlib
import lzma
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from ingest.errors import InputError

CHUNK = 1 << 15
MAX_UNPACKED_BYTES = 4 << 30
MAX_RATIO = 200
"""An archive may unpack to this many times its size. TEI shrinks to a fifth, or at best to a fiftieth."""
RATIO_EXEMPT_BYTES = 10 << 20
MAX_MEMBERS = 200_000
_ENCRYPTED = 1
_URL = re.compile(r"//|[A-Za-z][A-Za-z\d+.-]*:")
_COMPRESSION_ERRORS = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError)
_UNPACKING_ERRORS = (*_COMPRESSION_ERRORS, EOFError, NotImplementedError, UnicodeError)


@dataclass(frozen=True, slots=True)
class Source:
    path: str
    member: str = ""
    """This is the file's name in the zip archive at `path`, if it is in one."""
    home: str = ""
    """Includes and entities must stay in this folder, which by default is the file's own."""

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else self.path

    @property
    def name(self) -> str:
        """Give the file's name without folders and without `.gz`."""
        name = PurePosixPath(self.member).name if self.member else Path(self.path).name
        return name[: -len(".gz")] if self._is_gzip() else name

    def identity(self) -> tuple[Path, str]:
        """Return a key that is the same for every way of naming one file."""
        return Path(self.path).resolve(), self.member

    def chunks(self) -> Iterator[bytes]:
        try:
            if self._is_gzip():
                _check_gzip_size(self, _file_stamp(Path(self.path)))
            yield from self._unpacked()
        except _UNPACKING_ERRORS as error:
            raise InputError.at(str(self), f"cannot be unpacked ({error})") from error
        except OSError as error:
            raise InputError.at(str(self), f"cannot be read ({error.strerror or error})") from error

    def sha256(self) -> str:
        """Hash the file as it is stored, so that a compressed one has the sum that `sha256sum` gives."""
        with self._open() as stored:
            return hashlib.file_digest(stored, "sha256").hexdigest()

    def _open(self) -> Any:
        file = Path(self.path)
        return _archive(file).open(self.member) if self.member else file.open("rb")

    def _is_gzip(self) -> bool:
        return str(self).lower().endswith(".gz")

    def _unpacked(self) -> Iterator[bytes]:
        with self._open() as stored:
            stream = gzip.GzipFile(fileobj=stored) if self._is_gzip() else stored
            while chunk := stream.read(CHUNK):
                yield chunk

    def referenced_file(self, address: str) -> "Source":
        """Find the file that an include or an entity names, or raise `LookupError` with the cause."""
        relative = unquote(address).replace("\\", "/")
        if _URL.match(relative):
            raise LookupError("is an address, and only files in the input's own folder are read")
        if self.member:
            member = posixpath.normpath(posixpath.join(posixpath.dirname(self.member), relative))
            if member not in _archive(Path(self.path)).NameToInfo:
                raise LookupError("is not in the archive")
            return replace(self, member=member)
        folder = Path(self.path).parent
        try:
            if not (file := folder / relative).is_file():
                raise LookupError("does not exist")
            if not file.resolve().is_relative_to(home := Path(self.home or folder).resolve()):
                raise LookupError("lies outside the input's own folder")
        except (OSError, RuntimeError) as error:
            raise LookupError(f"cannot be read ({error})") from error
        return Source(str(file), home=str(home))


def members(archive: Path) -> list[Source]:
    return [Source(str(archive), entry.filename) for entry in _archive(archive).infolist() if not entry.is_dir()]


def _file_stamp(file: Path) -> tuple[int, ...]:
    status = file.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=64)
def _check_gzip_size(source: Source, _file_stamp: tuple[int, ...]) -> None:
    """Unpack a file to check its size. Gzip declares none that can be trusted, and parsing is far slower."""
    for unpacked in accumulate(map(len, source._unpacked())):
        _check_size(Path(source.path), unpacked)


def _archive(file: Path) -> zipfile.ZipFile:
    return _open_archive(file, _file_stamp(file))


@lru_cache(maxsize=2)
def _open_archive(file: Path, _file_stamp: tuple[int, ...]) -> zipfile.ZipFile:
    """Open an archive and keep it open, since reading its directory for each of thousands of members takes minutes."""
    try:
        archive = zipfile.ZipFile(file)
    except _UNPACKING_ERRORS as error:
        raise InputError.at(file, f"cannot be unpacked ({error})") from error
    entries = archive.infolist()
    if len(entries) > MAX_MEMBERS:
        raise InputError.at(file, f"holds more than {MAX_MEMBERS:,} files, which is the limit")
    # zipfile never gives more of a member than the directory declares.
    _check_size(file, sum(entry.file_size for entry in entries))
    for entry in entries:
        name = PurePosixPath(entry.filename.replace("\\", "/"))
        if name.is_absolute() or ".." in name.parts:
            raise InputError.at(file, f"its member {entry.filename!r} lies outside the archive")
        if entry.flag_bits & _ENCRYPTED:
            raise InputError.at(file, "is protected by a password; unpack it first")
    return archive


def _check_size(file: Path, unpacked: int) -> None:
    if unpacked > RATIO_EXEMPT_BYTES and unpacked > min(MAX_UNPACKED_BYTES, MAX_RATIO * file.stat().st_size):
        limits = f"{MAX_UNPACKED_BYTES >> 30} GiB or {MAX_RATIO} times its size"
        raise InputError.at(file, f"unpacks to more than the limit of {limits}; if you trust it, unpack it first")
