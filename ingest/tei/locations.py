"""Where an edition's files and entries lie, in words that hold on any machine."""

import posixpath
import re
from pathlib import PurePath
from urllib.parse import quote

from ingest.storage.checksums import Checksum, recorded_name
from ingest.tei.drafts import Draft
from ingest.tei.includes import parts_of
from ingest.tei.sources import Source
from ingest.tei.work import Work

_is_xml_name = re.compile(r"[^\W\d][\w.-]*").fullmatch


def checksums_of(work: Work) -> tuple[Checksum, ...]:
    """List every file that reading the work opens, with what it includes."""
    files = {file_name(work, file): file for source in work.sources for file in (source, *parts_of(source))}
    return tuple(Checksum(name, file.sha256()) for name, file in files.items())


def file_name(work: Work, source: Source) -> str:
    """Name a file from the manifest's folder, or from the folder that the user named."""
    path = PurePath(source.path)
    relative = (
        path.relative_to(work.folder).as_posix() if work.folder and path.is_relative_to(work.folder) else path.name
    )
    return recorded_name(posixpath.normpath(f"{relative}/{source.member}"))


class Pointers:
    """Collects a TEI pointer to each entry: `FILE#ID`, or `FILE#xpath(…)` if it has no `xml:id` of its own."""

    def __init__(self, work: Work) -> None:
        self.by_entry: dict[str, str] = {}
        self._work = work
        self._source: Source | None = None
        self._address = ""
        self._taken: set[str] = set()

    def note(self, entry: str, draft: Draft) -> None:
        assert draft.source
        if draft.source is not self._source:
            self._source, self._address = draft.source, self._address_of(draft.source)
        by_id = f"{self._address}#{draft.xml_id}"
        if draft.xml_id and _is_xml_name(draft.xml_id) and by_id not in self._taken:
            self._taken.add(by_id)
            self.by_entry[entry] = by_id
        else:
            self.by_entry[entry] = f"{self._address}#xpath({quote(draft.path, safe='/*')})"

    def _address_of(self, source: Source) -> str:
        """Give the address that a file has once it is unpacked where it lies."""
        name = file_name(self._work, Source(source.path))
        if source.member:
            name = posixpath.join(posixpath.dirname(name), source.member)
        return quote(re.sub(r"(?i)\.gz$", "", name), errors="replace")
