"""Files to read, on disk or inside an archive. Nothing is ever unpacked to disk."""

import gzip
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
from urllib.parse import unquote

from ingest.errors import InputError

CHUNK = 1 << 15
MAX_UNPACKED = 4 << 30
"""Bytes that an archive may unpack to."""
MAX_RATIO = 200
"""How many times its own size an archive may unpack to. TEI shrinks to a fifth, or at best to a fiftieth."""
SMALL = 10 << 20
"""Up to this many unpacked bytes, the ratio does not matter."""
MAX_MEMBERS = 200_000
_ADDRESS = re.compile(r"//|[A-Za-z][A-Za-z\d+.-]*:")
_DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    UnicodeError,
)


@dataclass(frozen=True, slots=True)
class Source:
    path: str
    member: str = ""
    """Its name in the zip archive at `path`, if it is in one."""
    home: str = ""
    """The folder that its includes and entities must stay in; by default its own."""

    def __str__(self) -> str:
        return f"{self.path}/{self.member}" if self.member else self.path

    @property
    def name(self) -> str:
        """Without folders, and without `.gz`."""
        name = PurePosixPath(self.member).name if self.member else Path(self.path).name
        return name[:-3] if name.lower().endswith(".gz") else name

    def identity(self) -> tuple[Path, str]:
        """The same for every way of naming one file."""
        return Path(self.path).resolve(), self.member

    def chunks(self) -> Iterator[bytes]:
        try:
            if self._is_gzip():
                _measure(self, _version(Path(self.path)))
            yield from self._unpacked()
        except _DAMAGE as error:
            raise InputError.at(str(self), f"cannot be unpacked ({error})") from error
        except OSError as error:
            raise InputError.at(str(self), f"cannot be read ({error.strerror or error})") from error

    def _is_gzip(self) -> bool:
        return (self.member or self.path).lower().endswith(".gz")

    def _unpacked(self) -> Iterator[bytes]:
        file = Path(self.path)
        with _archive(file).open(self.member) if self.member else file.open("rb") as stored:
            stream = gzip.GzipFile(fileobj=stored) if self._is_gzip() else stored
            while chunk := stream.read(CHUNK):
                yield chunk

    def neighbour(self, address: str) -> "Source":
        """The file that an include or an entity names. Raises `LookupError`, with the cause, if it is not to be had."""
        relative = unquote(address).replace("\\", "/")
        if _ADDRESS.match(relative):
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


def _version(file: Path) -> tuple[int, ...]:
    status = file.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=64)
def _measure(source: Source, _version: tuple[int, ...]) -> None:
    """Gzip declares no size that can be trusted, and unpacking is far quicker than parsing."""
    for unpacked in accumulate(map(len, source._unpacked())):
        _check_size(Path(source.path), unpacked)


def _archive(file: Path) -> zipfile.ZipFile:
    return _open_archive(file, _version(file))


@lru_cache(maxsize=2)
def _open_archive(file: Path, _version: tuple[int, ...]) -> zipfile.ZipFile:
    """Kept open, since reading the directory again for each of thousands of members takes minutes."""
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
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
        if entry.flag_bits & 1:
            raise InputError.at(file, "is protected by a password; unpack it first")
    return archive


def _check_size(file: Path, unpacked: int) -> None:
    if unpacked > SMALL and unpacked > min(MAX_UNPACKED, MAX_RATIO * file.stat().st_size):
        limits = f"{MAX_UNPACKED >> 30} GiB or {MAX_RATIO} times its size"
        raise InputError.at(file, f"unpacks to more than the limit of {limits}; if you trust it, unpack it first")
