"""Says where a query goes wrong. The store's own message names a place past the fault, and a keyword tried there."""

from bisect import bisect_left
from itertools import pairwise

from ingest.errors import InputError
from kg.graph.queries.hints import Fault, hint_for
from kg.graph.queries.parsing import can_continue, parse_error, without_service
from kg.graph.queries.terms import declared_prefixes
from kg.graph.queries.tokens import Token, tokenize

CHARACTERS_BEFORE, CHARACTERS_AFTER = 30, 20
MAX_BINDS = 20
BROKEN_RULES = {
    "contains a variable that is unbound": "it names a variable that is neither in GROUP BY nor inside an aggregate",
    "not authorized with GROUP BY": "with GROUP BY it must name its columns, and cannot take *",
    "overrides an existing variable": "the name after AS must be a new variable",
}
"""The parser's words for a SELECT that is well spelt and still not allowed, and ours."""


class QuerySyntaxError(InputError):
    def __init__(self, message: str, span: tuple[int, int] = (0, 0)) -> None:
        super().__init__(message)
        self.span = span
        """This is where the faulty token stands in the query."""


def locate_error(query: str) -> QuerySyntaxError:
    """Describe the first fault of a query that does not parse."""
    tokens = tokenize(query)
    end = tokens[-1].end if tokens else 0
    fault = Fault(query, [*tokens, Token("end", "", end, end)], _first_faulty(query, tokens))
    token, cause = _broken_rule(fault) or _rebound_variable(fault) or (fault.token(), _cause(fault))
    line_start = query.rfind("\n", 0, token.start) + 1
    place = f"line {fault.line_of(token)}, column {token.start - line_start + 1}"
    earliest = max(line_start, token.start - CHARACTERS_BEFORE)
    start = next(each.start for each in fault.tokens if each.start >= earliest)
    near = query[start : token.start + CHARACTERS_AFTER].partition("\n")[0].strip()
    return QuerySyntaxError(f"syntax error at {place}, near {near!r}: {cause}", (token.start, token.end))


def _first_faulty(query: str, tokens: list[Token]) -> int:
    """Find the first token by whose end the query has gone wrong. To the parser, an open quote might yet be closed."""
    first_open = next((index for index, token in enumerate(tokens) if token.kind.startswith("open")), len(tokens))
    return bisect_left(tokens, True, hi=first_open, key=lambda token: not can_continue(query[: token.end]))


def _cause(fault: Fault) -> str:
    text = fault.token().text[:CHARACTERS_AFTER]
    cause = f"{text!r} cannot stand here" if text else "the query ends too soon"
    return "; ".join(filter(None, (cause, hint_for(fault))))


def _broken_rule(fault: Fault) -> tuple[Token, str] | None:
    """Blame the SELECT that ends at the fault, if the parser, given it alone, says that it breaks a rule."""
    if fault.token().text not in ("}", "") or not (select := _innermost_select(fault)):
        return None
    prologue = "".join(f"PREFIX {prefix}: <urn:x:> " for prefix in declared_prefixes(fault.tokens))
    complaint = parse_error(without_service(prologue + fault.query[select.start : fault.token().start]))
    rules = (ours for theirs, ours in BROKEN_RULES.items() if theirs in complaint)
    return next(((select, f"this SELECT is not allowed: {rule}") for rule in rules), None)


def _innermost_select(fault: Fault) -> Token | None:
    depth = 0
    for token in reversed(fault.tokens[: fault.index]):
        depth += (token.text == "}") - (token.text == "{")
        if token.text.upper() == "SELECT" and depth == 0:
            return token
    return None


def _rebound_variable(fault: Fault) -> tuple[Token, str] | None:
    """Find a BIND to a variable that has a value already, which the parser notices only where the group ends."""
    if fault.token().text != "}":
        return None
    bound = [name for keyword, name in pairwise(fault.tokens[: fault.index]) if keyword.text.upper() == "AS"]
    for name in bound[-MAX_BINDS:]:
        if can_continue(f"{fault.query[: name.end]}_renamed{fault.query[name.end : fault.token().end]}"):
            return name, f"{name.text} has a value already, and BIND needs a new variable"
    return None
