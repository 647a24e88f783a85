"""From the files, folders, archives and manifests that a user names to the editions in them."""

import logging
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path, PurePath

from ingest.batching import sample_evenly
from ingest.errors import InputError
from ingest.tei import manifest
from ingest.tei.dialects import LOOKED_FOR
from ingest.tei.document import Document
from ingest.tei.elements import name_of
from ingest.tei.faults import naming_all_faults
from ingest.tei.header import read_header
from ingest.tei.includes import parts_of
from ingest.tei.reader import count_articles
from ingest.tei.release import Release
from ingest.tei.sources import Source, members
from ingest.tei.vocabulary import WORDS
from ingest.tei.work import Work

_SUFFIXES = (".xml", ".tei", ".tei2", ".p5", ".p4")
_TEI_ROOTS = ("tei", "tei.2", "teicorpus", "teicorpus.2")
_SAMPLED_FILES = 25
_SINGLE_TO_SEVERAL = 4
"""A folder is one edition only if files of one article outnumber the others by more than this factor."""
_LETTER_OR_VOLUME = re.compile(rf"\w|\d{{1,3}}|({'|'.join(WORDS['volume_types'])})[\W_]*\d+", re.IGNORECASE)

log = logging.getLogger(__name__)


def find_works(paths: Iterable[str | os.PathLike[str]]) -> list[Work]:
    """Find the editions in these files, folders, archives and manifests, in the order given."""
    given = list({path.resolve(): path.absolute() for path in map(Path, paths)}.values())
    with naming_all_faults(lambda: chain.from_iterable(map(_named_sources, given))):
        works = _works_in(given)
    _check_ids(works)
    everything = tuple(source for work in works for source in work.sources)
    return [replace(work, named_with=everything) for work in works]


def find_release(paths: Iterable[str | os.PathLike[str]]) -> Release:
    """Find the `[release]` among the manifests. One that is named overrules those in folders, and so on inwards."""
    depths = {}
    for path in map(Path, paths):
        if path.is_file() and path.suffix.lower() == ".toml":
            depths[path] = 0
        depths |= {file: len(file.relative_to(path).parts) for file in _manifests_under(path)}
    releases = {file: release for file in depths if (release := manifest.read_manifest(file).release)}
    outermost = min((depths[file] for file in releases), default=0)
    chosen = {release: file for file, release in releases.items() if depths[file] == outermost}
    if len(chosen) > 1:
        one, other, *_ = chosen.values()
        raise InputError(f"{one} and {other} each have a [release]; keep one, or name a further manifest that has one")
    return next(iter(chosen), Release())


def _named_sources(path: Path) -> list[Source]:
    """List the files that a path stands for, without reading any XML."""
    if path.is_dir() or path.suffix.lower() == ".zip":
        return _sources(path)
    if path.suffix.lower() != ".toml":
        return [Source(str(path))]
    listed = (
        file for listing in manifest.read_manifest(path).edition for files in listing.paths(path) for file in files
    )
    return [source for file in listed if file.suffix.lower() != ".toml" for source in _named_sources(file)]


def _works_in(given: list[Path]) -> list[Work]:
    files = [Source(str(path)) for path in given if path.is_file() and path.suffix.lower() not in (".zip", ".toml")]
    # A shell's `*.xml` names the parts of a work along with the file that includes them.
    wholes = _without_parts(files)
    parts = set(files) - set(wholes)
    if len(wholes) > _SAMPLED_FILES and _are_single_articles(wholes):
        log.warning("Each of these files holds one article and becomes an edition; name their folder to get one")
    works = []
    for path in given:
        if not path.exists():
            raise InputError(f"{path} does not exist")
        if path.is_dir() or path.suffix.lower() == ".zip":
            works += _in_collection(path)
        elif path.suffix.lower() == ".toml":
            works += _in_manifest(path)
        elif not path.is_file():
            raise InputError.at(path, "is not an ordinary file; save its contents as one")
        elif (source := Source(str(path))) not in parts:
            works.append(Work(_stem(source.name), (source,), folder=str(path.parent)))
    return works


def _in_collection(path: Path) -> list[Work]:
    works = [work for file in _manifests_under(path) for work in _in_manifest(file)]
    listed = _with_parts(source for work in works for source in work.sources)
    unlisted = [source for source in _sources(path) if not listed or source.identity() not in listed]
    root = str(path if path.is_dir() else path.parent)
    by_folder = defaultdict(list)
    for source in _documents(unlisted, or_any_xml=not works):
        by_folder[_edition_folder(source, path)].append(source)
    for folder, sources in by_folder.items():
        if _are_single_articles(sources):
            name = path.resolve().name if path.is_dir() else path.stem
            works.append(Work(unicodedata.normalize("NFC", folder.name or name), tuple(sources), folder=root))
            continue
        for source in sources:
            if count_articles(source, at_most=1):
                works.append(Work(_stem(source.name), (source,), folder=root))
            else:
                log.warning("%s is left out: it has no articles", source)
    if not works:
        raise InputError.at(path, f"holds no TEI file (*.xml, *.tei) with articles; looked for {LOOKED_FOR}")
    return works


def _in_manifest(file: Path) -> list[Work]:
    works = []
    for listing in manifest.read_manifest(file).edition:
        found: list[Source] = []
        for paths in listing.paths(file):
            for path in sorted(paths, key=_natural_order):
                if path.is_dir() or path.suffix.lower() == ".zip":
                    found += _documents(_sources(path), or_any_xml=True)
                elif path.name != file.name:
                    inside = path.resolve().is_relative_to(file.parent.resolve())
                    found.append(Source(str(path), home=str(file.parent) if inside else ""))
        sources = _without_parts(list({source.identity(): source for source in found}.values()))
        if not sources:
            raise InputError.at(file, f"there is no TEI file in {listing.files!r}")
        if listing.id is None and len(sources) > 1:
            raise InputError.at(file, f"the edition of {listing.files!r} has several files, so it needs an id")
        settings = (listing.title, listing.year, listing.last_year, listing.language, listing.series)
        name = listing.id or _stem(sources[0].name)
        work = Work(name, tuple(sources), *settings, listing.xpath, listing.coverage, listing.meridian)
        works.append(replace(work, folder=str(file.parent)))
    return works


def _manifests_under(path: Path) -> list[Path]:
    files = path.rglob(manifest.NAME) if path.is_dir() else ()
    return sorted(file for file in files if not _is_hidden(file.relative_to(path)) and file.is_file())


def _files_under(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if not _is_hidden(file.relative_to(folder)) and file.is_file())


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _sources(path: Path) -> list[Source]:
    """List the XML files in a folder or an archive, and in the archives in a folder."""
    sources = []
    for file in _files_under(path) if path.is_dir() else [path]:
        if file.suffix.lower() != ".zip":
            sources.append(Source(str(file), home=str(path)))
            continue
        for member in members(file):
            if member.name == manifest.NAME or member.name.lower().endswith(".zip"):
                log.warning("%s is left out: unpack %s to use it", member, file.name)
            elif not _is_hidden(PurePath(member.member)):
                sources.append(member)
    return sorted((source for source in sources if source.name.lower().endswith(_SUFFIXES)), key=_natural_order)


def _documents(sources: list[Source], *, or_any_xml: bool) -> list[Source]:
    """Keep the TEI documents that are no part of another. With `or_any_xml`, any XML will do if there are none."""
    tei = [source for source in sources if name_of(Document(source).root.tag) in _TEI_ROOTS]
    wholes = _without_parts(tei or (sources if or_any_xml else []))
    if tei and len(tei) < len(sources):
        known = _with_parts(tei)
        if others := [source for source in sources if source.identity() not in known]:
            log.info("Left out as not TEI: %s%s", others[0], f" and {len(others) - 1} more" if others[1:] else "")
    return wholes


def _with_parts(sources: Iterable[Source]) -> set[tuple[Path, str]]:
    return {file.identity() for source in sources for file in (source, *parts_of(source))}


def _without_parts(sources: list[Source]) -> list[Source]:
    if len(sources) < 2:
        return sources
    parts = {part.identity() for source in sources for part in parts_of(source)}
    return [source for source in sources if source.identity() not in parts] if parts else sources


def _edition_folder(source: Source, collection: Path) -> PurePath:
    """Find the folder that a file is in, within the collection. Folders for letters and volumes do not count."""
    place = PurePath(source.path).relative_to(collection)
    if source.member:
        place = (place.with_suffix("") if place.name else place) / source.member
    folder = place.parent
    while _LETTER_OR_VOLUME.fullmatch(folder.name):
        folder = folder.parent
    return folder


def _are_single_articles(sources: list[Source]) -> bool:
    sample = sample_evenly(sources, _SAMPLED_FILES)
    if len(sample) < 2:
        return False
    counts = [count_articles(source, 2) or count_articles(source, 2, among=sample) for source in sample]
    if counts.count(2) * _SINGLE_TO_SEVERAL >= counts.count(1):
        return False
    # Short excerpts of different works each have their own title and year.
    headers = [read_header(source) for source in sample]
    titles, years = {header.title for header in headers}, {header.years for header in headers}
    return min(len(titles), len(years)) < len(sample)


def _stem(name: str) -> str:
    return unicodedata.normalize("NFC", PurePath(name).stem)


def _natural_order(path: object) -> list[str]:
    """Sort volume 2 before volume 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", str(path))]


def _check_ids(works: list[Work]) -> None:
    first: dict[str, Work] = {}
    for work in works:
        if (other := first.setdefault(work.id, work)) is not work:
            raise InputError(
                f"two editions have the id {work.id!r}: {other.sources[0]} and {work.sources[0]}; "
                f"rename one, or give them ids in a {manifest.NAME}"
            )
