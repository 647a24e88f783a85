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
from kg.graph.exports import geojson, network, rdf, tables
from kg.graph.exports.selection import Selection
from kg.graph.store.folder import CORRECTIONS
from kg.graph.store.graph import StoredGraph
from kg.graph.store.memory import decision_files, read_memory

RDF_WRITERS: dict[str, Callable[[Selection, BinaryIO], None]] = {
    ".ttl": partial(rdf.write, RdfFormat.TURTLE),
    ".nt": rdf.write_ntriples,
    ".jsonld": partial(rdf.write, RdfFormat.JSON_LD),
}
WRITERS = RDF_WRITERS | {".graphml": network.write_graphml, ".csv": tables.write_lemmas, ".geojson": geojson.write}
SSSOM = ".sssom.tsv"


def export(selection: Selection, file: Path) -> None:
    """Write the selection. A file that is there stays whole until the new one is."""
    name = file.name.lower()
    suffix = SSSOM if name.endswith(SSSOM) else Path(name.removesuffix(".gz")).suffix
    if suffix != SSSOM and suffix not in WRITERS:
        raise InputError.at(file, f"the name must end in {', '.join(WRITERS)} (each also with .gz) or {SSSOM}")
    if selection.leads and suffix not in RDF_WRITERS:
        raise InputError.at(file, f"Wikipedia's leads go only into {', '.join(RDF_WRITERS)}")
    if file.is_dir():
        raise InputError.at(file, "is a folder")
    if selection.graph.generation.resolve() in file.resolve().parents:
        raise InputError.at(file, "is inside the graph's own files; choose another place")
    _check_holds_no_decisions(selection.graph, file)
    if suffix == SSSOM:
        tables.write_sssom(selection, file)
        return
    with atomic_write(file) as draft, draft.open("wb") as stream:
        output = igzip.IGzipFile("", "wb", fileobj=stream, mtime=0) if name.endswith(".gz") else stream
        with output:
            WRITERS[suffix](selection, cast(BinaryIO, output))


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
