"""What users type as a query's arguments, as RDF terms."""

import re
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING

from pyoxigraph import Literal, NamedNode

from ingest.errors import InputError
from kg.graph.named import NamedQuery
from kg.graph.sparql import Term
from kg.graph.vocabulary import PREFIXES, XSD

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
    return [to_term(text)]
