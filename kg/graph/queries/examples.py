"""The named queries as examples that give rows on the graph at hand."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from kg.graph.queries import centrality
from kg.graph.queries.empty_answers import has_rows
from kg.graph.queries.named import NamedQuery, named_queries
from kg.graph.queries.sparql import Term
from kg.graph.queries.standalone import standalone_query
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import FRAC, KG, LEXICOG, ONTOLEX, RDFS, WDT

CANDIDATES = 5
"""So many triples are tried at the start of each path."""


class Path(NamedTuple):
    """It starts at the subjects that have a property, and follows other properties from there, backwards after `^`."""

    property: str
    steps: tuple[str, ...] = ()
    value: str | None = None
    """If it is given, the first property must have this IRI as its value."""


_LANDS = Path(f"{KG}wikidataProperty", (f"{KG}value",), value=f"{WDT}P131")
PATHS = {
    "article": [
        Path(f"{KG}runnerUp", (f"^{KG}link", f"^{LEXICOG}subComponent")),
        Path(f"{KG}link", (f"^{LEXICOG}subComponent",)),
        Path(f"{LEXICOG}subComponent"),
    ],
    "concept": [Path(f"{KG}later", (f"{KG}later", f"{KG}concept")), Path(f"{KG}concept", (f"{KG}concept",))],
    "class": [Path(f"{WDT}P31", (f"{WDT}P31",))],
    "word": [
        Path(f"{KG}unattestedIn", (f"^{ONTOLEX}sense", f"{RDFS}label")),
        Path(f"{FRAC}attestation", (f"^{ONTOLEX}sense", f"{RDFS}label")),
        Path(f"{ONTOLEX}sense", (f"{RDFS}label",)),
    ],
    "place": [Path(f"{KG}container", (f"{KG}value",)), _LANDS],
    "name": [Path(f"{KG}object", (f"{KG}value",)), _LANDS],
}
"""These lead to values for each required parameter, the more telling first."""
TEXT_PARAMETERS = ("word", "place", "name")

_SUBJECT = '?article kg:form ?form ; lexicog:subComponent ?division FILTER (?form != "stub")'
_REAL_LIFE = f"?division kg:biography true . {_SUBJECT}"
WITNESSES = {
    **dict.fromkeys(("divisions", "women"), "[] kg:number []"),
    "links": "[] kg:number 1",
    **dict.fromkeys(("concepts", "coverage"), "[] kg:presentIn []"),
    **dict.fromkeys(("kind", "kinds"), _SUBJECT),
    **dict.fromkeys(("places", "regions"), '[] kg:kind "location"'),
    **dict.fromkeys(("lives", "centuries"), _REAL_LIFE),
    "fields": "[] kg:subjectField []",
    "copies": "[] kg:reuse []",
    "overlap": "[] kg:absentFrom []",
    "unique": """?concept kg:absentFrom [] FILTER NOT EXISTS { ?concept kg:printedIn [] }
        FILTER NOT EXISTS { ?concept kg:presentIn ?one, ?other FILTER (?one != ?other) }""",
    "forgotten": """?article kg:form "full" ; lexicog:subComponent [ kg:kind [] ; kg:concept ?concept ]
        FILTER NOT EXISTS { ?concept kg:page [] } FILTER NOT EXISTS { ?concept skos:closeMatch [] }""",
}
"""These queries read the whole graph before their first row. One match of the pattern shows that they have any."""


def examples() -> list[NamedQuery]:
    return [query for query in named_queries() if query.name != centrality.NAME]


def example_query(graph: StoredGraph, query: NamedQuery) -> str:
    """Write the query with values from this graph for the parameters that it requires."""
    return standalone_query(graph, query.name, arguments) if (arguments := _arguments(graph, query)) else query.sparql


def answering_examples(graph: StoredGraph) -> list[str]:
    """Name the examples that give a row. A graph without Wikidata has no classes, say, and one edition no changes."""
    return [
        query.name
        for query in examples()
        if has_witness(graph, query.name) or has_rows(graph, example_query(graph, query), {})
    ]


def has_witness(graph: StoredGraph, name: str) -> bool:
    return name in WITNESSES and has_rows(graph, f"ASK {{ {WITNESSES[name]} }}", {})


def _arguments(graph: StoredGraph, query: NamedQuery) -> dict[str, Term]:
    required = [parameter.name for parameter in query.parameters if parameter.required]
    combinations = product(*(_values(graph, name) for name in required))
    choices = (dict(zip(required, terms, strict=True)) for terms in combinations)
    return next((terms for terms in choices if terms and has_rows(graph, query.sparql, terms)), {})


def _values(graph: StoredGraph, parameter: str) -> Iterator[Term]:
    for path in PATHS.get(parameter, []):
        nodes = [quad.subject.value for quad in graph.store.quads(None, path.property, path.value, limit=CANDIDATES)]
        for step in path.steps:
            nodes = [reached for node in nodes for reached in _follow(graph, node, step)]
        yield from map(Literal if parameter in TEXT_PARAMETERS else NamedNode, nodes)


def _follow(graph: StoredGraph, node: str, step: str) -> list[str]:
    return graph.store.subjects(step[1:], node) if step.startswith("^") else graph.store.objects(node, step)
