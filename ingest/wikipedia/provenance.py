"""Says what a page source was made from, and when."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from ingest.storage.checksums import Checksum

_DAY_IN_NAME = re.compile(r"(?<!\d)(20\d\d)-?(\d\d)-?(\d\d)(?!\d)")


@dataclass(frozen=True, slots=True)
class DumpFile:
    name: str
    sha256: str
    saved: str
    """The file was last changed on this day."""

    @classmethod
    def of(cls, file: Path) -> "DumpFile":
        checksum = Checksum.of(file)
        return cls(checksum.name, checksum.sha256, day_of(file.stat().st_mtime))

    @property
    def issued(self) -> str | None:
        """Give the day in the file's name, where Wikimedia's dumps have it."""
        if found := _DAY_IN_NAME.search(self.name):
            with suppress(ValueError):
                return date(*map(int, found.groups())).isoformat()
        return None


@dataclass(frozen=True, slots=True)
class PageOrigin:
    """Describes the pages among which the articles of one language were looked up."""

    language: str
    address: str
    """This is what the URLs of the wiki's pages begin with. It is empty if it is unknown."""
    files: tuple[DumpFile, ...] = ()
    """The live API has none."""
    days: tuple[str, ...] = ()
    """These are the first and the last day of the files, or of the API's answers."""
    size: int | None = None
    """This is the number of pages in an index."""

    def __str__(self) -> str:
        when = " to ".join(dict.fromkeys(self.days))
        if not self.files:
            return f"the live API of {self.address or 'a wiki'}" + (f", as of {when}" if when else "")
        others = f" and {len(self.files) - 1} more" if self.files[1:] else ""
        tense = "as of" if all(file.issued for file in self.files) else "saved"
        return f"the pages in {self.files[0].name}{others}, {tense} {when}"


def day_of(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).date().isoformat()
