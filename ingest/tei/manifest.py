"""`kg.toml`, in which a user groups files into editions and says what their headers do not."""

import glob
import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import msgspec
from lxml import etree

from ingest.errors import InputError
from ingest.records import UNDETERMINED
from ingest.storage.files import read_text
from ingest.tei.headings import order_key
from ingest.tei.language import normal_tag
from ingest.tei.release import Release
from ingest.tei.work import NonEmpty, XPaths
from ingest.tei.xpaths import compile_xpath
from ingest.text.meridians import MERIDIANS, find_meridian

NAME = "kg.toml"
FORMAT = 1

PrintYear = Annotated[int, msgspec.Meta(ge=1, le=2999)]
Longitude = Annotated[float, msgspec.Meta(ge=-180, le=180)]


class ManifestEdition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    files: Annotated[list[NonEmpty], msgspec.Meta(min_length=1)] | NonEmpty
    id: NonEmpty | None = None
    title: NonEmpty | None = None
    year: PrintYear | None = None
    last_year: PrintYear | None = None
    language: NonEmpty | None = None
    series: NonEmpty | None = None
    xpath: XPaths | None = None
    coverage: tuple[tuple[NonEmpty, NonEmpty], ...] = ()
    meridian: NonEmpty | Longitude | None = None

    def paths(self, manifest: Path) -> list[list[Path]]:
        """List the paths that each of `files` names, starting from the manifest's folder."""
        found = []
        for written in [self.files] if isinstance(self.files, str) else self.files:
            pattern = written.replace("\\", "/")
            # Path.glob takes no absolute patterns.
            names = glob.glob(pattern, root_dir=manifest.parent, recursive=True)  # noqa: PTH207
            literal = manifest.parent / pattern
            paths = [literal] if literal.exists() else [manifest.parent / name for name in names]
            if not paths:
                raise InputError.at(manifest, f"no file matches {written!r}")
            found.append(paths)
        return found


class Manifest(msgspec.Struct, forbid_unknown_fields=True):
    edition: list[ManifestEdition] = []
    release: Release | None = None
    format: int = FORMAT


def read_manifest(file: Path) -> Manifest:
    text = read_text(file)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError.at(file, f"is not valid TOML: {error}") from error
    if isinstance(version := table.get("format"), int) and version > FORMAT:
        raise InputError.at(file, f"has format {version}, from a newer Encyclograph; upgrade to read it")
    if isinstance(table.get("release"), dict):
        # Version 1.10 is not version 1.1, so numbers are read as they were typed.
        table["release"] = _as_meant(tomllib.loads(text, parse_float=str)["release"])
    try:
        contents = msgspec.convert(table, Manifest, strict=False)
    except msgspec.ValidationError as error:
        part, shape = ("[release]", Release) if "$.release" in str(error) else ("each [[edition]]", ManifestEdition)
        fields = ", ".join(shape.__struct_fields__)
        raise InputError.at(file, f"{str(error).replace('$.', '')} ({part} may have {fields})") from error
    if not contents.edition and not contents.release:
        raise InputError.at(file, "is missing required field `edition`; it needs an [[edition]] or a [release]")
    if contents.release and contents.release.fault:
        raise InputError.at(file, f"[release]: {contents.release.fault}")
    for number, listing in enumerate(contents.edition, 1):
        if fault := _fault(listing):
            raise InputError.at(file, f"edition {listing.id or number}: {fault}")
    return contents


def _as_meant(release: dict[str, Any]) -> dict[str, Any]:
    """Take a version that is a number or a date for text, and one creator for a list of one."""
    if type(release.get("version")) in (int, date):
        release["version"] = str(release["version"])
    if isinstance(release.get("creators"), str):
        release["creators"] = [release["creators"]]
    return release


def _fault(listing: ManifestEdition) -> str | None:
    if listing.language not in (None, UNDETERMINED) and normal_tag(listing.language or "") == UNDETERMINED:
        return f"{listing.language!r} is no language tag; write one such as 'de'"
    if listing.last_year and (listing.year is None or listing.last_year < listing.year):
        return "last_year needs a year that is not after it"
    if listing.meridian is not None and not find_meridian(listing.meridian):
        choices = f"{', '.join(MERIDIANS)}, or the degrees east of Greenwich as a number"
        return f"{listing.meridian!r} is no known meridian; write one of {choices}"
    for first, last in listing.coverage:
        if not (order_key(first) and order_key(last)):
            return f"coverage needs two headwords for each stretch, not {first!r} and {last!r}"
        # Works differ in how they sort, so only the first letters can show a stretch to be reversed.
        if order_key(first)[0] > order_key(last)[0]:
            return f"coverage runs backwards from {first!r} to {last!r}"
    for expression in msgspec.structs.astuple(listing.xpath) if listing.xpath else ():
        try:
            compile_xpath(expression)
        except (etree.XPathError, ValueError) as error:
            return f"{expression!r} is no XPath ({error})"
    return None
