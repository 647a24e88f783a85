"""What the graph has placed in an article's text: its cross-references, and its divisions' statements."""

from dataclasses import dataclass

from ingest.records import DivisionKey, Reference
from kg.graph.iris import article_key
from kg.graph.store.graph import StoredGraph
from kg.graph.store.triples import Description
from kg.graph.vocabulary import KG, RDFS

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class StatementView:
    property: str
    value: str | int | float
    quote: str
    span: Span
    """This is where the quote stands in the article's text."""
    confidence: float
    object: str | None
    """This is the IRI of the concept that the value names."""


def read_statements(graph: StoredGraph, key: DivisionKey) -> list[StatementView]:
    """Read a division's statements, in the order of the text."""
    nodes = graph.store.objects(graph.iris.division(key), f"{KG}statement")
    statements = [read_statement(graph, node) for node in nodes]
    return sorted(statements, key=lambda statement: statement.span)


def read_placed_references(graph: StoredGraph, article: str) -> list[Reference]:
    """Read the cross-references of the article with this IRI that have a span. Format 1 has no spans."""
    return [_reference(graph.store.describe(node)) for node in graph.store.objects(article, f"{KG}reference")]


def read_span(about: Description) -> Span:
    start = about.one(f"{KG}start")
    return start, start + about.one(f"{KG}length")


def read_statement(graph: StoredGraph, iri: str) -> StatementView:
    about = graph.store.describe(iri)
    return StatementView(
        property=about.one(f"{KG}property"),
        value=about.one(f"{KG}value"),
        quote=about.one(f"{KG}quote"),
        span=read_span(about),
        confidence=about.one(f"{KG}confidence"),
        object=about.one(f"{KG}object"),
    )


def _reference(about: Description) -> Reference:
    target = about.one(f"{KG}target")
    entry = article_key(target)[1] if target else None
    return Reference(about.one(f"{RDFS}label"), entry, read_span(about), about.one(f"{KG}within"))
