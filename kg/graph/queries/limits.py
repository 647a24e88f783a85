"""Refuses queries so deep or so long that the store's recursive parser would overflow its stack."""

import re
from collections import Counter

from ingest.errors import InputError

MAX_DEPTH = 64
LIMITS = {"clauses": 1000, "operators": 3000}

_TOKEN = re.compile(
    r"""\#.*|<[^<>\s"{}|^`\\]*>|\\.|[?$:@][\w:.-]*"""
    r"""|(?P<quote>'{3}|"{3}|['"])(?:\\.|(?!(?P=quote))[^\\])*+(?P=quote)?"""
    r"|(?P<opening>[({\[]|<<)|(?P<closing>[)}\]]|>>)"
    r"|(?P<clauses>\b(?i:BIND|OPTIONAL|MINUS|LATERAL|GRAPH|SERVICE|VALUES)\b)"
    r"|(?P<operators>\|\|?|&&|[+*/!]|-(?!\d)|(?<=[\d)])-|\b(?i:UNION|FILTER)\b)"
)
"""Comments, IRIs, names and strings come first, so that what stands in them does not count."""


def check_size(query: str) -> None:
    depth, counts = 0, Counter[str]()
    for token in _TOKEN.finditer(query):
        kind = token.lastgroup or ""
        depth += (kind == "opening") - (kind == "closing")
        counts[kind] += 1
        if depth > MAX_DEPTH:
            line = query.count("\n", 0, token.start()) + 1
            raise InputError(f"at line {line}, the query's brackets are nested deeper than the limit of {MAX_DEPTH}")
        if counts[kind] > LIMITS.get(kind, len(query)):
            raise InputError(f"the query has more than the limit of {LIMITS[kind]:,} {kind}; put long lists in VALUES")
