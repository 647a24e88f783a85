"""One edition as it lies in files, before it is read."""

import hashlib
from dataclasses import dataclass, field
from typing import Annotated

import msgspec

from ingest.tei.includes import parts_of
from ingest.tei.sources import Source

NonEmpty = Annotated[str, msgspec.Meta(min_length=1)]


class XPaths(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where the articles are, in a work that no rule fits. `headword` and `text` start from an article."""

    article: NonEmpty
    headword: NonEmpty
    text: NonEmpty = "."


@dataclass(frozen=True, slots=True)
class Work:
    """The files of an edition in their order, and what a manifest says over their headers."""

    id: str
    sources: tuple[Source, ...]
    title: str | None = None
    year: int | None = None
    last_year: int | None = None
    language: str | None = None
    series: str | None = None
    xpaths: XPaths | None = None
    coverage: tuple[tuple[str, str], ...] = ()
    """These are the stretches of the alphabet that the files hold, each as two headwords as the user typed them."""
    meridian: str | float | None = None
    folder: str = field(default="", compare=False)
    """The files' names are recorded from this folder on."""
    named_with: tuple[Source, ...] = field(default=(), compare=False, repr=False)
    """These are the files of all the works that were named together. If one is malformed, all are checked."""

    def digest(self) -> str:
        """Hash all that reading depends on: settings, files and what they include, but not where they lie."""
        settings = (self.id, self.title, self.year, self.last_year, self.language, self.series, self.xpaths)
        digest = hashlib.sha256(repr((*settings, self.coverage, self.meridian)).encode())
        for source in self.sources:
            for file in (source, *parts_of(source)):
                content = hashlib.sha256()
                for chunk in file.chunks():
                    content.update(chunk)
                digest.update(f"{file.name!a} {content.hexdigest()}\n".encode())
        return digest.hexdigest()
