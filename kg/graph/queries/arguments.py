"""What users type as a query's arguments, as RDF terms."""

import re
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING

from pyoxigraph import Literal, NamedNode

from ingest.errors import InputError
from ingest.text.folding import fold
from kg.graph import iris
from kg.graph.lookup.articles import find_articles
from kg.graph.lookup.concepts import find_concepts
from kg.graph.lookup.editions import find_edition
from kg.graph.queries.named import NamedQuery
from kg.graph.queries.sparql import Term
from kg.graph.search import closest, find_words, not_found
from kg.graph.values import to_python
from kg.graph.vocabulary import PREFIXES, RDFS, XSD

if TYPE_CHECKING:
    from kg.graph.graph import Graph

Argument = str | int | float | Term


def to_term(value: Argument) -> Term:
    """Read a value as SPARQL would (`1850`, `0.5`, `wd:Q1`, `<…>`, `"Aal"@de`); all else is a plain string."""
    if not isinstance(value, str):
        return value if isinstance(value, Term) else to_term(str(value))
    prefix, colon, rest = value.partition(":")
    try:
        if number := re.fullmatch(r"-?[0-9]+|(-?[0-9]*\.[0-9]+)", value):
            return Literal(value, datatype=NamedNode(XSD + ("decimal" if number[1] else "integer")))
        if quoted := re.fullmatch(r'"(.*)"(?:@([\w-]+))?', value, re.DOTALL):
            return Literal(quoted[1], language=quoted[2])
        if re.fullmatch(r"<\S+>|https?://\S+", value):
            return NamedNode(value.strip("<>"))
        return NamedNode(PREFIXES[prefix] + rest) if colon and prefix in PREFIXES else Literal(value)
    except ValueError as error:
        raise InputError(f"{value!r} is not a value that SPARQL can take ({error})") from error


def read_arguments(graph: "Graph", query: NamedQuery, given: Mapping[str, Argument]) -> list[dict[str, Term]]:
    """A set of terms for each thing that the arguments may mean: an old spelling can stand for several words."""
    names = [parameter.name for parameter in query.parameters]
    for name in given:
        if name not in names:
            raise InputError(f"{query.name} has no parameter {name!r}; it takes {', '.join(names) or 'none'}")
    for parameter in query.parameters:
        if parameter.required and parameter.name not in given:
            raise InputError(f"{query.name} needs --set {parameter.name}=…, {parameter.description}")
    meanings = [
        [value] if isinstance(value, Term) else _meanings(graph, name, str(value)) for name, value in given.items()
    ]
    return [dict(zip(given, terms, strict=True)) for terms in product(*meanings)]


def _meanings(graph: "Graph", parameter: str, text: str) -> list[Term]:
    """A parameter's name says what kind of thing it takes."""
    match parameter:
        case "word":
            found = (graph.store.describe(iri).one(f"{RDFS}label") for iri in find_words(graph, text))
            return [Literal(word) for word in dict.fromkeys(found)]
        case "concept":
            return [NamedNode(iri) for iri in find_concepts(graph, text)]
        case "article":
            return [
                NamedNode(graph.iris.article(article.edition.id, article.id)) for article in find_articles(graph, text)
            ]
        case "edition":
            return [Literal(find_edition(graph, text).id)]
        case "series":
            return [
                Literal(
                    _choice("series", text, {edition.series for edition in graph.editions.values() if edition.series})
                )
            ]
        case "kind":
            return [Literal(_choice("kind", text, {"person", "location", "object", "abstract"}))]
        case "class":
            return [NamedNode(iri) for iri in _classes(graph, text)]
    number = to_term(text.strip())
    if not isinstance(number, Literal) or not isinstance(to_python(number), int | float):
        raise InputError(f"{parameter} takes a number, and not {text!r}")
    return [number]


def _choice(parameter: str, text: str, choices: set[str]) -> str:
    if text not in choices:
        raise InputError(f"the graph has no {parameter} {text!r}; it has {', '.join(sorted(choices)) or 'none'}")
    return text


def _classes(graph: "Graph", text: str) -> list[str]:
    """By Wikidata id, or by label."""
    if qid := re.fullmatch(r"(?:wd:|<?https?://www\.wikidata\.org/\w+/)?(Q[0-9]+)>?", text.strip(), re.IGNORECASE):
        return [iris.item(qid[1].upper())]
    classes = graph.query("classes")
    if not classes:
        raise InputError(
            "the graph has no Wikidata classes; build it with --wikipedia live, or with an index of Wikidata"
        )
    if found := [iris.item(row["qid"]) for row in classes if fold(row["class"] or "") == fold(text)]:
        return found
    raise not_found("class", text, closest(text, [row["class"] for row in classes if row["class"]]))
