"""RDF in its several syntaxes, streamed from the stored triples: the same graph gives the same bytes."""

from itertools import chain
from typing import TYPE_CHECKING, BinaryIO

from pyoxigraph import RdfFormat, parse, serialize

from kg.graph.exports.selection import Selection
from kg.graph.vocabulary import PREFIXES

if TYPE_CHECKING:
    import rdflib


def write_ntriples(selection: Selection, stream: BinaryIO) -> None:
    stream.writelines(selection.chunks())


def write(syntax: RdfFormat, selection: Selection, stream: BinaryIO) -> None:
    """Write with prefixes for vocabularies only: rdflib cannot read a shortened IRI that ends in a full stop."""
    triples = chain.from_iterable(parse(chunk, RdfFormat.N_TRIPLES, lenient=True) for chunk in selection.chunks())
    serialize(triples, stream, syntax, prefixes=PREFIXES)


def to_rdflib(selection: Selection) -> "rdflib.Graph":
    import rdflib

    graph = rdflib.Graph(bind_namespaces="core")
    for prefix, namespace in PREFIXES.items():
        graph.bind(prefix, namespace)
    for chunk in selection.chunks():
        graph.parse(data=chunk, format="nt")
    return graph
