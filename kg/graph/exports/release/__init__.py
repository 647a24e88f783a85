"""The archive that one deposits: the triples, tables and decisions, with all that is needed to cite and check them."""

import hashlib
import logging
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from ingest.errors import InputError
from ingest.tables import sssom
from ingest.tables.correction_rows import COLUMNS
from ingest.tei.release import EXAMPLE_LICENCE
from kg.graph.exports.release.citation import citation_file
from kg.graph.exports.release.readme import readme
from kg.graph.exports.release.tables import TABLES, table
from kg.graph.exports.selection import Selection
from kg.graph.exports.tables import release_metadata
from kg.graph.lookup.decisions import Ledger
from kg.graph.provenance import Provenance
from kg.resources import resource

MARK = b"A release of an Encyclograph graph"
_NEEDED = "its creators, licence and sources"
_EARLIEST_TIME = (1980, 1, 1, 0, 0, 0)
_UNIX, _READABLE_FILE = 3, 0o100644 << 16

log = logging.getLogger(__name__)


def write(selection: Selection, stream: BinaryIO) -> None:
    """Write the archive. Nothing in it depends on the day, the machine or the graph's place."""
    provenance = selection.provenance(_NEEDED)
    _warn_of_unbuilt_decisions(selection)
    with zipfile.ZipFile(stream, "w") as archive:
        archive.comment = MARK
        sums = [_add(archive, name, chunks) for name, chunks in _files(selection, provenance)]
        _add(archive, "SHA256SUMS", ["".join(sums).encode()])


def is_export(file: Path) -> bool:
    """Tell an earlier release from another archive, such as the one that holds the user's TEI."""
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return archive.comment == MARK


def check_is_citable(selection: Selection) -> None:
    provenance = selection.provenance(_NEEDED)
    if missing := [name for name in ("title", "creators", "license") if not getattr(provenance.release, name)]:
        example = f'title = "…", creators = ["Family, Given"], license = "{EXAMPLE_LICENCE}" and version = "1.0"'
        remedy = f"give your kg.toml a [release] with {example}, and build again"
        raise InputError(f"a release needs its {', '.join(missing)}; {remedy}")


def _warn_of_unbuilt_decisions(selection: Selection) -> None:
    try:
        are_unbuilt = Ledger(selection.graph).read().are_unbuilt
    except InputError:  # The release holds what the build followed, whatever has become of the file.
        return
    if are_unbuilt:
        log.warning(
            "Your decisions have changed since the build. The release has the earlier ones until you build again."
        )


def _files(selection: Selection, provenance: Provenance) -> Iterator[tuple[str, Iterable[bytes]]]:
    yield "README.md", [readme(selection, provenance).encode()]
    yield "CITATION.cff", [citation_file(selection, provenance).encode()]
    yield "graph.nt", selection.chunks()
    for name in TABLES:
        yield f"tables/{name}.csv", table(selection, name)
    yield "decisions.sssom.tsv", [_decisions(selection, provenance).encode()]
    for name in ("encyclograph.ttl", "shapes.ttl"):
        yield f"vocabulary/{name}", [(resource("ontologies") / name).read_text(encoding="utf-8").encode()]


def _decisions(selection: Selection, provenance: Provenance) -> str:
    """Write the decisions that the build followed as a corrections file, with which it can be repeated."""

    def is_selected(curie: str) -> bool:
        key = sssom.parse_division(curie)
        return not key or key.edition in selection.edition_ids

    columns = [*(name for name in COLUMNS if name != "withdrawn"), "passage"]
    decided = selection.graph.notes.decision_rows()
    chosen = (row for row in decided if is_selected(row["subject_id"]) and is_selected(row["object_id"]))
    metadata = release_metadata(f"{selection.graph.iris.base}decisions", provenance.release)
    rows = ([row[name] for name in columns] for row in chosen)
    return sssom.to_text(metadata, columns, rows, selection.graph.iris.page_bases)


def _add(archive: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> str:
    """Add a file, and return its line for `sha256sum --check`."""
    member, digest = zipfile.ZipInfo(name, _EARLIEST_TIME), hashlib.sha256()
    member.create_system, member.external_attr, member.compress_type = _UNIX, _READABLE_FILE, zipfile.ZIP_DEFLATED
    with archive.open(member, "w", force_zip64=True) as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
    return f"{digest.hexdigest()}  {name}\n"
