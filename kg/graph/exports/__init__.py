"""The ways out of a graph. A file's suffix chooses one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from isal import igzip
from pyoxigraph import RdfFormat

from ingest.errors import InputError
from ingest.storage.files import atomic_write
from kg.graph.exports import network, rdf, tables
from kg.graph.exports.selection import Selection

RDF_WRITERS: dict[str, Callable[[Selection, BinaryIO], None]] = {
    ".ttl": partial(rdf.write, RdfFormat.TURTLE),
    ".nt": rdf.write_ntriples,
    ".jsonld": partial(rdf.write, RdfFormat.JSON_LD),
}
WRITERS = RDF_WRITERS | {".graphml": network.write_graphml, ".csv": tables.write_lemmas}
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
    if file.resolve() == selection.graph.corrections.resolve():
        raise InputError.at(file, "is where your corrections are kept; choose another name")
    if suffix == SSSOM:
        tables.write_sssom(selection, file)
        return
    with atomic_write(file) as draft, draft.open("wb") as stream:
        output = igzip.IGzipFile("", "wb", fileobj=stream, mtime=0) if name.endswith(".gz") else stream
        with output:
            WRITERS[suffix](selection, cast(BinaryIO, output))
