"""RDF terms as plain Python values."""

from collections.abc import Callable
from typing import Any

from pyoxigraph import Literal, NamedNode

from kg.graph.vocabulary import XSD

Value = str | int | float | bool | None

_CONVERSIONS: dict[NamedNode, Callable[[str], Value]] = {
    NamedNode(f"{XSD}integer"): int,
    NamedNode(f"{XSD}decimal"): float,
    NamedNode(f"{XSD}double"): float,
    NamedNode(f"{XSD}float"): float,
    NamedNode(f"{XSD}boolean"): lambda text: text in ("true", "1"),
}


def to_python(term: Any) -> Any:
    """Numbers and truth values become Python's; IRIs and all other literals become strings."""
    if type(term) is not Literal:
        return term and (term.value if type(term) is NamedNode else str(term))
    convert = _CONVERSIONS.get(term.datatype)
    try:
        return convert(term.value) if convert else term.value
    except ValueError:
        return term.value
