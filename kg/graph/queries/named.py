"""The named queries. Each is a file whose first comment asks its question; later ones describe its parameters."""

import re
from dataclasses import dataclass, replace
from functools import cache

from ingest.errors import InputError
from kg.graph.queries import centrality
from kg.graph.queries.sparql import SLOT
from kg.graph.search import closest
from kg.resources import read_query, resource

_PARAMETER = re.compile(r"^# \?(\w+)( \(required\))?: (.*)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    description: str
    required: bool
    default: str | None


@dataclass(frozen=True, slots=True)
class NamedQuery:
    name: str
    question: str
    caveat: str
    """It says how to read the answer, and may be empty."""
    parameters: tuple[Parameter, ...]
    sparql: str


def query_names() -> list[str]:
    return sorted([centrality.NAME, *(file.stem for file in resource("queries").glob("*.rq"))])


@cache
def named_query(name: str) -> NamedQuery:
    if name not in (names := query_names()):
        hint = "".join(f"did you mean {match}? " for match in closest(name, names)[:1])
        raise InputError(f"there is no named query or file {name!r}; {hint}`kg query DIR --list` shows the names")
    if name == centrality.NAME:
        return replace(named_query(centrality.EDGES_QUERY), name=name, question=centrality.QUESTION)
    sparql = read_query(name)
    defaults = {variable: value for variable, value in SLOT.findall(sparql) if value not in ("UNDEF", '""')}
    parameters = tuple(
        Parameter(variable, description, bool(required), None if required else defaults.get(variable))
        for variable, required, description in _PARAMETER.findall(sparql)
    )
    question, *caveat = re.findall(r"^# ([^?].*)$", sparql, re.MULTILINE)
    return NamedQuery(name, question, " ".join(caveat), parameters, sparql)


def named_queries() -> list[NamedQuery]:
    return [named_query(name) for name in query_names()]
