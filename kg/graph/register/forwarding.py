"""Where an IRI that this build or an earlier one gave leads today."""

from contextlib import suppress
from typing import TypedDict

from ingest.errors import InputError
from kg.graph.iris import BASE
from kg.graph.store.folder import REGISTER
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import DCTERMS, KG, RDF


class _RetiredNames(TypedDict):
    retired: dict[str, str]


def own_iri(graph: StoredGraph, text: str) -> str | None:
    """Read a text as an IRI of this graph, which may have been given under an earlier base."""
    iri = text.strip().strip("<>")
    if ":" not in iri:
        return None
    bases = (graph.iris.base, *graph.store.objects(graph.iris.dataset, f"{KG}formerBase"), BASE)
    base = max((base for base in bases if iri.startswith(base)), key=len, default=None)
    return base and graph.iris.base + iri.removeprefix(base)


def current_iri(graph: StoredGraph, iri: str) -> str | None:
    """Find the thing that an IRI leads to: itself, or the one that replaces it."""
    if graph.store.objects(iri, f"{RDF}type"):
        return iri
    return next(iter(graph.store.subjects(f"{DCTERMS}replaces", iri)), None)


def follow(graph: StoredGraph, iri: str, kind: str) -> str:
    """Find the word or the concept that an IRI leads to, or raise InputError."""
    if (current := current_iri(graph, iri)) and current.startswith(f"{graph.iris.base}{kind}/"):
        return current
    raise InputError(why_retired(graph, iri) or f"the graph has no {kind} {iri}")


def why_retired(graph: StoredGraph, iri: str) -> str | None:
    """Say what an IRI stood for, if its texts have been left out since."""
    import msgspec

    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
        register = msgspec.msgpack.decode((graph.generation / REGISTER).read_bytes(), type=_RetiredNames)
        if thing := register["retired"].get(iri.removeprefix(graph.iris.base)):
            return f"in an earlier build, that IRI stood for {thing}, which this build leaves out"
    return None
