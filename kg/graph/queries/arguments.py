"""What users type as a query's arguments, as RDF terms."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import product
from typing import get_args

from pyoxigraph import Literal, NamedNode

from align.records import Kind
from ingest.errors import InputError
from ingest.statements.properties import WIKIDATA
from ingest.text.folding import fold
from kg.graph.iris import item_iri, normal_form
from kg.graph.lookup.articles import find_articles
from kg.graph.lookup.concepts import find_concepts
from kg.graph.queries.missing_facts import why_facts_are_missing
from kg.graph.queries.named import NamedQuery
from kg.graph.queries.names import find_named
from kg.graph.queries.ranges import SHARE_RANGE, range_of
from kg.graph.queries.results import run_query
from kg.graph.queries.sparql import Term
from kg.graph.search import closest, find_words, not_found
from kg.graph.store.graph import StoredGraph
from kg.graph.values import to_python
from kg.graph.vocabulary import PREFIXES, XSD
from kg.resources import read_query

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


def read_arguments(graph: StoredGraph, query: NamedQuery, given: Mapping[str, Argument]) -> list[dict[str, Term]]:
    """List the terms for each thing that the arguments may mean: an old spelling can stand for several words."""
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


def _meanings(graph: StoredGraph, parameter: str, text: str) -> list[Term]:
    """List the terms that a text may mean. The parameter's name says what kind of thing it takes."""
    match parameter:
        case "word":
            return [Literal(word) for word in dict.fromkeys(map(normal_form, find_words(graph, text)))]
        case "concept":
            return [NamedNode(iri) for iri in find_concepts(graph, text)]
        case "name" | "place":
            return find_named(graph, text)
        case "article":
            return [NamedNode(article.iri) for article in find_articles(graph, text)]
        case "edition" | "other":
            return [Literal(graph.find_edition(text).id)]
        case "series":
            return [_choice("series", text, {edition.series for edition in graph.editions.values() if edition.series})]
        case "kind":
            return [_choice("kind", text, {*get_args(Kind), "unknown"})]
        case "property":
            return [_choice("property", text, set(WIKIDATA))]
        case "field" | "basis" | "subject" | "gender" | "outcome":
            from kg.graph.queries.choices import CHOICES, choice_meant

            return [_choice(parameter, choice_meant(parameter, text), set(CHOICES[parameter]))]
        case "century" if text == "unknown":
            return [Literal(text)]
        case "share":
            return [_share(text.strip())]
        case "class":
            return [NamedNode(iri) for iri in _classes(graph, text)]
    number = to_term(text.strip())
    if not isinstance(number, Literal) or not isinstance(to_python(number), int | float):
        known = range_of(graph, parameter)
        raise InputError(f"{parameter} takes a number, and not {text!r}{known and f'; {known}'}")
    return [number]


def _share(text: str) -> Term:
    if not (found := re.fullmatch(r"([0-9]*\.?[0-9]+) ?(%?)", text)):
        raise InputError(f"share takes a number {SHARE_RANGE}, and not {text!r}")
    share = Decimal(found[1]) / (100 if found[2] else 1)
    if share > 1:
        raise InputError(f"share takes a number {SHARE_RANGE}, and not {text}")
    return to_term(f"{share:f}")


def _choice(parameter: str, text: str, choices: set[str]) -> Literal:
    if text not in choices:
        raise InputError(f"the graph has no {parameter} {text!r}; it has {', '.join(sorted(choices)) or 'none'}")
    return Literal(text)


def _classes(graph: StoredGraph, text: str) -> list[str]:
    """Find Wikidata classes by id or by label."""
    if qid := re.fullmatch(r"(?:wd:|<?https?://www\.wikidata\.org/\w+/)?(Q[0-9]+)>?", text.strip(), re.IGNORECASE):
        return [item_iri(qid[1].upper())]
    classes = run_query(graph, read_query("classes"), {})
    if not classes:
        raise InputError(f"the graph has no Wikidata classes. {why_facts_are_missing(graph).removesuffix('.')}")
    if found := [item_iri(row["qid"]) for row in classes if fold(row["class"] or "") == fold(text)]:
        return found
    raise not_found("class", text, closest(text, [row["class"] for row in classes if row["class"]]))
