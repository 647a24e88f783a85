"""Makes the store join by hashing, in the queries that read most of the graph.

Its planner knows no sizes. It looks each triple pattern up once for every row so far, which is right for one word
and several times too slow for all. A subquery, however, it reads in one scan. So each pattern becomes a subquery.
The files in `queries/` stay plain, for readers and for other stores.
"""

import re
from collections.abc import Iterator
from itertools import count

_NAME = r"\w+:\w+"
_TERM = rf'(?:\?\w+|\[\]|"[^",;]*"|{_NAME}|\d+|true)'
_PROPERTY = rf"(?:a|\^?{_NAME}(?:/\^?{_NAME})*) {_TERM}(?:, {_TERM})*"
_PATTERNS = re.compile(
    r"(?P<kept>(?m:^ *#.*)|EXISTS \{[^{}]*\})"
    rf"|(?P<subject>\?\w+|\[\]) (?P<properties>{_PROPERTY}(?: ;\s+{_PROPERTY})*)(?: \.|(?=\s+(?:\}}|BIND|FILTER)))"
)
"""This matches the patterns of one subject. An EXISTS is kept as it is, since it is asked anew for each row."""


def with_hash_joins(sparql: str) -> str:
    """Rewrite one of the project's own queries. Its rows stay the same."""
    fresh_variables = (f"?_{number}" for number in count())

    def as_subqueries(found: re.Match[str]) -> str:
        if found["kept"]:
            return found[0]
        patterns = _single_patterns(found["subject"], found["properties"], fresh_variables)
        return " ".join(f"{{ SELECT * {{ {pattern} }} }}" for pattern in patterns)

    return _PATTERNS.sub(as_subqueries, sparql)


def _single_patterns(subject: str, properties: str, fresh_variables: Iterator[str]) -> Iterator[str]:
    """Write out the abbreviations `;`, `,`, `/` and `[]`."""

    def named(term: str) -> str:
        return next(fresh_variables) if term == "[]" else term

    subject = named(subject)
    for path, objects in (each.split(maxsplit=1) for each in properties.split(";")):
        for value in objects.split(","):
            steps = path.split("/")
            nodes = [subject, *(next(fresh_variables) for _ in steps[1:]), named(value.strip())]
            yield from map(" ".join, zip(nodes, steps, nodes[1:], strict=False))
