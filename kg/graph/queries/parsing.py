"""Asks the store's own parser about a query, or about the beginning of one."""

import re

from pyoxigraph import Store

from kg.graph.vocabulary import PREFIXES

BLANK_LINES = 40
"""The parser reports a fault as far past its place as the longest keyword that it tried there. This is further."""
_UNSPACED_FUNCTION = re.compile(r"(?<![\w?$:-])(CONCAT|COALESCE)\Z", re.IGNORECASE)
"""The parser allows no white space between these and their brackets."""


def parse_error(query: str) -> str:
    """Return the parser's complaint. A query without one is run on an empty store, so it must have no SERVICE."""
    try:
        Store().query(query, prefixes=PREFIXES)
    except SyntaxError as error:
        return str(error)
    return ""


def without_service(query: str) -> str:
    """Respell the word, so that it is still a name or a text, and no longer a keyword."""
    return re.sub("(?i)service", "servize", query)


def can_continue(beginning: str) -> bool:
    """Tell whether some query begins so (a viable prefix): the parser must get to a stray sign far past its end."""
    bracket = "(" if _UNSPACED_FUNCTION.search(beginning) else ""
    never_valid = beginning + bracket + "\n" * BLANK_LINES + "`"
    line = re.match(r"error at (\d+):", parse_error(never_valid))
    return line is not None and int(line[1]) > never_valid.count("\n")
