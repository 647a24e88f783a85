"""Values in N-Triples, in the one form that every store gives back unchanged."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from json.encoder import encode_basestring

from pyoxigraph import Literal

from ingest.errors import InputError
from kg.graph.vocabulary import RDF, XSD

A = f"<{RDF}type>"
INTEGER = f"^^<{XSD}integer>"
TRUE = f'"true"^^<{XSD}boolean>'

string = encode_basestring
"""A JSON string is an N-Triples string."""


@cache
def tag(language: str) -> str:
    try:
        return f"@{Literal('', language=language).language}"
    except ValueError as error:
        raise InputError(f"{language!r} is not a language tag such as de or en-GB") from error


@lru_cache(maxsize=1 << 12)
def decimal(number: float, places: int = 3) -> str:
    digits = f"{round(number, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")
    return f'"{digits}"^^<{XSD}decimal>'


def properties(subject: str, values: Mapping[str, str | int | None]) -> Iterator[str]:
    """Yield a triple for each property whose value is known."""
    for predicate, value in values.items():
        if isinstance(value, int):
            yield f'{subject} <{predicate}> "{value}"{INTEGER} .\n'
        elif value:
            yield f"{subject} <{predicate}> {string(value)} .\n"
