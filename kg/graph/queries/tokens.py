"""Cuts SPARQL into tokens, whether or not it is well formed."""

import re
from typing import NamedTuple

AGGREGATES = ("COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT")
KEYWORDS = (
    *("SELECT", "ASK", "CONSTRUCT", "DESCRIBE", "PREFIX", "BASE", "DISTINCT", "REDUCED", "FROM", "NAMED", "WHERE"),
    *("OPTIONAL", "FILTER", "UNION", "MINUS", "BIND", "AS", "VALUES", "UNDEF", "GRAPH", "NOT", "IN", "EXISTS"),
    *("GROUP", "ORDER", "BY", "HAVING", "ASC", "DESC", "LIMIT", "OFFSET", "SEPARATOR", *AGGREGATES),
    *("BOUND", "IF", "COALESCE", "sameTerm", "isIRI", "isBlank", "isLiteral", "isNumeric", "IRI", "BNODE"),
    *("STR", "LANG", "LANGMATCHES", "DATATYPE", "STRDT", "STRLANG", "STRLEN", "SUBSTR", "UCASE", "LCASE", "CONCAT"),
    *("STRSTARTS", "STRENDS", "CONTAINS", "STRBEFORE", "STRAFTER", "ENCODE_FOR_URI", "REGEX", "REPLACE"),
    *("ABS", "ROUND", "CEIL", "FLOOR", "RAND", "NOW", "YEAR", "MONTH", "DAY"),
)

_NAME = r"(?:[\w:%-]|\\.|\.(?=[\w:%\\-]))*+"
_TOKEN = re.compile(
    r"(?P<comment>\#.*)"
    r"""|(?P<iri><[^<>\s"{}|^`\\]*+>)"""
    r"|(?P<open_iri><https?:\S*)"
    r"""|(?P<string>(?:(?P<long>'{3}|"{3})(?:\\.|(?!(?P=long))[^\\])*+(?P=long)"""
    r"""|(?!'{3}|"{3})(?P<short>['"])(?:\\.|(?!(?P=short))[^\\\r\n])*+(?P=short))(?:@[\w-]+)?)"""
    r"""|(?P<open_string>(?:'{3}|"{3})(?s:.*)|['"][^\r\n]*)"""
    r"|(?P<variable>[?$]\w+)"
    r"|(?P<number>(?:[0-9]*+\.)?[0-9]++(?:[eE][+-]?[0-9]+)?)"
    rf"|(?P<name>(?:\w[\w-]{{0,63}}+)?:{_NAME})"
    r"|(?P<word>\w+)"
    r"|(?P<sign><<\(?|\)?>>|\{\||\|\}|[<>!=]=|\|\||&&|\^\^|\S)"
)


class Token(NamedTuple):
    kind: str
    """This is the name of a group in the pattern above."""
    text: str
    start: int
    end: int


def tokenize(query: str) -> list[Token]:
    """List the tokens, without the comments."""
    found = (match for match in _TOKEN.finditer(query) if match.lastgroup != "comment")
    return [Token(match.lastgroup or "", match[0], *match.span()) for match in found]
