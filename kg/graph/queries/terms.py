"""The terms that a graph uses, and which of a query's terms are not among them."""

from collections.abc import Iterator, Sequence
from functools import cache

from pyoxigraph import RdfFormat, parse

from kg.graph.queries.tokens import Token, tokenize
from kg.graph.search import closest
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG, PREFIXES, RDFS, WD, WDT, XSD
from kg.resources import resource

OPEN_NAMESPACES = (WD, WDT, XSD)
"""Any name in these may be meant, whether or not the graph has it."""
STANDARD_CLASSES = {
    "kg:Edition": "lexicog:LexicographicResource",
    "kg:Article": "lexicog:Entry",
    "kg:Word": "ontolex:LexicalEntry",
    "kg:Sense": "ontolex:LexicalSense",
    "kg:Concept": "ontolex:LexicalConcept",
    "kg:Quotation": "frac:Attestation",
}
"""These are the classes that a reader of the pages would guess, and what the standards call them."""
MAX_TERMS = 200
"""No more of a query's distinct terms are looked up."""


@cache
def vocabulary() -> dict[str, str]:
    """Map each term that the ontology, the shapes or a named query has, as `kg:year`, to its comment, if any."""
    terms: dict[str, str] = {}
    for file in sorted([*resource("ontologies").glob("*.ttl"), *resource("queries").glob("*.rq")]):
        for token in tokenize(file.read_text(encoding="utf-8")):
            prefix, _, local_name = token.text.partition(":")
            if token.kind == "name" and local_name and PREFIXES.get(prefix, WD) not in (WD, XSD):
                terms[token.text] = ""
    for triple in parse(path=resource("ontologies") / "encyclograph.ttl", format=RdfFormat.TURTLE):
        if triple.predicate.value == f"{RDFS}comment" and (term := abbreviate(str(triple.subject).strip("<>"))):
            terms[term] = str(getattr(triple.object, "value", ""))
    return dict(sorted(terms.items()))


def abbreviate(iri: str) -> str | None:
    """Write an IRI with one of the graph's prefixes, if one fits."""
    fitting = ((prefix, namespace) for prefix, namespace in PREFIXES.items() if iri.startswith(namespace))
    return next((f"{prefix}:{iri.removeprefix(namespace)}" for prefix, namespace in fitting), None)


def declared_prefixes(tokens: Sequence[Token]) -> dict[str, str]:
    prefixes = dict(PREFIXES)
    for keyword, name, iri in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if keyword.text.upper() == "PREFIX":
            prefixes[name.text.removesuffix(":")] = iri.text.strip("<>")
    return prefixes


def misspelt_terms(graph: StoredGraph, query: str) -> list[str]:
    """Say, in a sentence each, which terms are not the vocabulary's. They are no error, but match nothing."""
    warnings = []
    for iri, term in _unused_terms(graph, query):
        if term not in vocabulary() and ((meant := _meant_by(term)) or iri.startswith(KG)):
            suggestion = f"; did you mean {meant}?" if meant else ""
            warnings.append(f"the graph's vocabulary has no term {term}{suggestion}")
    return warnings


def absent_terms(graph: StoredGraph, query: str) -> list[str]:
    """List the query's terms that are rightly spelt, and in none of this graph's triples."""
    return [term for _, term in _unused_terms(graph, query) if term in vocabulary()]


def _unused_terms(graph: StoredGraph, query: str) -> Iterator[tuple[str, str]]:
    for iri in list(dict.fromkeys(_sought_iris(tokenize(query))))[:MAX_TERMS]:
        term = abbreviate(iri)
        patterns = ((None, iri, None), (None, None, iri))
        if term and not term.endswith(":") and not any(graph.store.quads(*each, limit=1) for each in patterns):
            yield iri, term


def _sought_iris(tokens: list[Token]) -> Iterator[str]:
    """Yield the IRIs that the query looks for here. What CONSTRUCT writes, and SERVICE asks, may use any."""
    prefixes = declared_prefixes(tokens)
    is_template, previous = False, ""
    for token in tokens:
        is_template = (is_template and token.text != "}") or (previous == "CONSTRUCT" and token.text == "{")
        previous = token.text.upper()
        if previous == "SERVICE":
            return
        if is_template or token.kind not in ("name", "iri"):
            continue
        prefix, _, local_name = token.text.partition(":")
        iri = token.text.strip("<>") if token.kind == "iri" else prefixes.get(prefix, "") + local_name
        if not iri.startswith(OPEN_NAMESPACES):
            yield iri


def _meant_by(term: str) -> str | None:
    """Find the same name under another prefix, or else a near name under the same."""
    prefix, _, local_name = term.partition(":")
    known = [each.partition(":") for each in vocabulary()]
    siblings = [name for other, _, name in known if other == prefix]
    same = [f"{other}:{name}" for other, _, name in known if name == local_name]
    near = [f"{prefix}:{name}" for name in closest(local_name, siblings)]
    return STANDARD_CLASSES.get(term) or next(iter(same + near), None)
