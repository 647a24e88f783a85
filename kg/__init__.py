"""Historical encyclopedias as one temporal knowledge graph.

`kg.build(...)` makes a graph and `kg.open(DIR)` opens one. Each loads its code only when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ingest.errors import InputError
    from kg.graph.graph import Graph
    from kg.graph.graph import Graph as open
    from kg.graph.queries.results import Result
    from kg.pipeline.build import build

__all__ = ["Graph", "InputError", "Result", "build", "open"]

_LAZY_IMPORTS = {
    "Graph": ("kg.graph.graph", "Graph"),
    "InputError": ("ingest.errors", "InputError"),
    "Result": ("kg.graph.queries.results", "Result"),
    "build": ("kg.pipeline.build", "build"),
    "open": ("kg.graph.graph", "Graph"),
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY_IMPORTS:
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    module, attribute = _LAZY_IMPORTS[name]
    return getattr(import_module(module), attribute)


def __dir__() -> list[str]:
    return __all__
