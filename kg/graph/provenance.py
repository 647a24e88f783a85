"""What a graph was made from, and who answers for it."""

from dataclasses import dataclass, field
from importlib.metadata import version

from ingest.storage.checksums import Checksum
from ingest.tei.release import Release
from ingest.wikipedia.provenance import PageOrigin


@dataclass(frozen=True, slots=True)
class Model:
    role: str
    name: str
    revision: str
    """This is the SHA-256 of a file of weights, or an encoder's digest and settings."""


@dataclass(frozen=True, slots=True)
class Provenance:
    release: Release = field(default_factory=Release)
    files: dict[str, tuple[Checksum, ...]] = field(default_factory=dict)
    """These are the TEI files, by edition."""
    usage_tables: tuple[Checksum, ...] = ()
    pages: tuple[PageOrigin, ...] = ()
    models: tuple[Model, ...] = ()
    program_version: str = field(default_factory=lambda: version("encyclograph"))
