"""The ways out of a graph. A file's suffix chooses one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from isal import igzip
from pyoxigraph import RdfFormat

from ingest.errors import InputError
from ingest.storage.files import atomic_write
from ingest.tables.corrections import Correction
from ingest.tables.links import may_hold_decisions
from kg.graph.exports import geojson, network, rdf, release, standoff, tables
from kg.graph.exports.selection import Selection
from kg.graph.iris import BASE
from kg.graph.store.folder import CORRECTIONS
from kg.graph.store.graph import StoredGraph
from kg.graph.store.memory import decision_files, read_memory

RDF_WRITERS: dict[str, Callable[[Selection, BinaryIO], None]] = {
    ".ttl": partial(rdf.write, RdfFormat.TURTLE),
    ".nt": rdf.write_ntriples,
    ".jsonld": partial(rdf.write, RdfFormat.JSON_LD),
}
WRITERS = RDF_WRITERS | {".graphml": network.write_graphml, ".csv": tables.write_lemmas, ".geojson": geojson.write}
SSSOM, STANDOFF, RELEASE = ".sssom.tsv", ".tei.xml", ".zip"
NEVER_COMPRESSED = (SSSOM, STANDOFF, RELEASE)
IS_EXPORT = {STANDOFF: standoff.is_export, RELEASE: release.is_export}
"""A user's sources have these suffixes too, so such a file is replaced only if an export wrote it."""


def export(selection: Selection, file: Path, example_base: bool = False) -> None:
    """Write the selection. A file that is there stays whole until the new one is."""
    name = file.name.lower()
    suffix = next(filter(name.endswith, NEVER_COMPRESSED), Path(name.removesuffix(".gz")).suffix)
    if suffix not in WRITERS and not name.endswith(NEVER_COMPRESSED):
        suffixes = f"{', '.join(WRITERS)} (each also with .gz), {', '.join(NEVER_COMPRESSED)}"
        raise InputError.at(file, f"the name must end in {suffixes}")
    if selection.relation and suffix != ".graphml":
        raise InputError.at(file, "only a .graphml can be kept to one relation")
    if selection.leads and suffix not in RDF_WRITERS:
        raise InputError.at(file, f"Wikipedia's leads go only into {', '.join(RDF_WRITERS)}")
    if file.is_dir():
        raise InputError.at(file, "is a folder")
    if selection.graph.generation.resolve() in file.resolve().parents:
        raise InputError.at(file, "is inside the graph's own files; choose another place")
    if suffix in IS_EXPORT and file.exists() and not IS_EXPORT[suffix](file):
        raise InputError.at(file, "is not an earlier export, and may be one of your sources; choose another name")
    _check_holds_no_decisions(selection.graph, file)
    if suffix == RELEASE:
        release.check_is_citable(selection)
        check_base_is_own(selection.graph, example_base)
    if suffix == SSSOM:
        tables.write_sssom(selection, file)
        return
    write = (WRITERS | {STANDOFF: standoff.write, RELEASE: release.write})[suffix]
    with atomic_write(file) as draft, draft.open("wb") as stream:
        output = igzip.IGzipFile("", "wb", fileobj=stream, mtime=0) if name.endswith(".gz") else stream
        with output:
            write(selection, cast(BinaryIO, output))


def check_base_is_own(graph: StoredGraph, is_confirmed: bool) -> None:
    """Keep the placeholder's IRIs from going out unawares: they lead nowhere, and other graphs have them too."""
    if graph.iris.base == BASE and not is_confirmed:
        raise InputError(
            f"the graph's IRIs begin with {BASE}, a placeholder that leads nowhere and that other graphs share; "
            "build again with your own --base, or say --yes to keep it (in Python, example_base=True)"
        )


def _check_holds_no_decisions(graph: StoredGraph, file: Path) -> None:
    files = decision_files(graph.folder, read_memory(graph.folder))
    if file.resolve() in [each.resolve() for each in files.all] or file.name == CORRECTIONS:
        raise InputError.at(file, "is where corrections are kept; choose another name")
    if file.exists():
        kept: list[Correction] = []
        with suppress(InputError):
            kept = files.read()
        if may_hold_decisions(file, kept):
            raise InputError.at(file, "may hold a person's corrections; choose another name, or delete it yourself")
