"""Evaluate SPARQL: read-only, on this graph alone, with arguments that never become part of the query's text."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from pyoxigraph import Literal, NamedNode, QueryBoolean, QuerySolutions, QueryTriples, Store, Variable

from ingest.errors import InputError
from kg.graph.queries.limits import check_size
from kg.graph.queries.parsing import parse_error, without_service
from kg.graph.queries.syntax import locate_error
from kg.graph.vocabulary import PREFIXES

Term = NamedNode | Literal
Answer = QuerySolutions | QueryBoolean | QueryTriples

SLOT = re.compile(r"VALUES [?$](\w+) \{ ([^{}\n]*) \}")
"""This matches a parameter with its default, such as `VALUES ?year { 1850 }`."""
OUTER_SELECT = re.compile(r"^(?=SELECT )", re.MULTILINE)
"""In the project's own queries, this parts the comments and prefixes from the rest."""

_UPDATE = re.compile(r"\b(INSERT|DELETE)\s*(DATA|WHERE|\{)|^\s*(LOAD|CLEAR|DROP|CREATE|COPY|MOVE|ADD)\b", re.I | re.M)
_UP_TO_PATTERN = re.compile(r"(?:#[^\n]*|<[^<>\s]*>|[^{])*+\{(?:\s*SELECT[^{]*\{)*", re.IGNORECASE)


def evaluate(store: Store, query: str, arguments: Mapping[str, Term] | None = None, remote: bool = False) -> Answer:
    """Evaluate a query lazily. Only if `remote` may it ask other hosts, by SERVICE."""
    arguments = arguments or {}
    check_size(query)
    _check_parameters(query, arguments)
    if not remote:
        _refuse_service(query)
    slots = {name for name, _ in SLOT.findall(query)}
    functions = {NamedNode(f"argument:{name}"): partial(arguments.get, name) for name in arguments}
    run = partial(store.query, prefixes=PREFIXES, custom_functions=functions)  # type: ignore[arg-type]
    filled = SLOT.sub(lambda slot: _binding(slot[1]) if slot[1] in arguments else slot[0], query)
    free = {Variable(name): term for name, term in arguments.items() if name not in slots}
    try:
        try:
            return run(filled, substitutions=free)  # type: ignore[arg-type]
        except RuntimeError as error:
            # Oxigraph substitutes only the variables that a query selects.
            if "SELECT projection" not in str(error) or not (head := _UP_TO_PATTERN.match(filled)):
                raise
            return run(head[0] + "".join(_binding(variable.value) for variable in free) + filled[head.end() :])
    except SyntaxError as error:
        raise _syntax_error(query) from error


def columns_of(select: str) -> list[str]:
    answer = evaluate(Store(), select)
    assert isinstance(answer, QuerySolutions)
    return [variable.value for variable in answer.variables]


@contextmanager
def reporting_failure() -> Iterator[None]:
    """Report a failure of the store, which may come as late as the last row, as an InputError."""
    try:
        yield
    except (RuntimeError, OSError) as error:
        raise InputError(f"the query cannot be answered: {error}") from error


def _binding(name: str) -> str:
    """Bind an argument. Unlike substitution, COALESCE tells the planner that it is bound, so it starts there."""
    return f"{{ BIND (COALESCE(<argument:{name}>(), <argument:>) AS ?{name}) }}"


def _check_parameters(query: str, arguments: Mapping[str, Term]) -> None:
    variables = set(re.findall(r"[?$](\w+)", query))
    for name in arguments:
        if name not in variables:
            raise InputError(f"the query has no variable ?{name} to set")


def _refuse_service(query: str) -> None:
    """Let the store's own parser judge: a query that still parses with the word respelt does not use the keyword."""
    respelt = without_service(query)
    if respelt == query or not parse_error(respelt):
        return
    if parse_error(re.sub(r"(?i)service(\s*silent)?", "graph", query)):
        raise _syntax_error(query)
    raise InputError("SERVICE is not allowed here: a query reads this graph and reaches no other host")


def _syntax_error(query: str) -> InputError:
    if _UPDATE.search(query):
        return InputError("the graph is read-only: a query is SELECT, ASK, CONSTRUCT or DESCRIBE")
    return locate_error(query)
