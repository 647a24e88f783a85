"""Says why a named query has no rows, and what to do, so that an empty answer is not taken for a finding."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from kg.graph.queries.named import NamedQuery
from kg.graph.queries.ordering import FINAL_ORDER
from kg.graph.queries.ranges import choices_of, years_of_editions
from kg.graph.queries.results import run_query
from kg.graph.queries.sparql import Term
from kg.graph.store.graph import StoredGraph

_SUBJECTS = ("article", "word")
"""These parameters say what is asked about, even where they may be left out."""


@cache
def reasons() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "empty_answers.toml").read_text(encoding="utf-8"))


def has_rows(graph: StoredGraph, sparql: str, terms: Mapping[str, Term]) -> bool:
    """Look for one row. Unsorted, it comes without all the others being worked out."""
    return bool(run_query(graph, FINAL_ORDER.sub("", sparql), terms, limit=1))


def why_empty(graph: StoredGraph, query: NamedQuery, meanings: list[dict[str, Term]]) -> str:
    """Name the first cause that holds: the graph's editions, the arguments, or else what the texts lack."""
    reason = reasons()[query.name]
    years = {edition.year for edition in graph.editions.values()} - {None}
    if "needs" in reason and len(graph.editions) < 2:
        return "This question compares editions, and the graph has only one. Build it again with a further edition."
    if reason.get("needs") == "years" and len(years) < 2:
        return (
            f"This question compares editions of different years, and {years_of_editions(graph)}. "
            "Give each its year in a kg.toml, and build the graph again."
        )
    return _blame_arguments(graph, query, meanings) or reason["otherwise"]


def _blame_arguments(graph: StoredGraph, query: NamedQuery, meanings: list[dict[str, Term]]) -> str:
    """Find the arguments without which there would be rows."""

    def has_rows_without(*names: str) -> bool:
        relaxed = ({name: term for name, term in terms.items() if name not in names} for terms in meanings)
        return any(has_rows(graph, query.sparql, terms) for terms in relaxed)

    given = meanings[0]
    optional = [each.name for each in query.parameters if not each.required and each.name not in _SUBJECTS]
    narrowing = [name for name in optional if name in given]
    if not narrowing or not has_rows_without(*narrowing):
        return ""
    culprits = [name for name in narrowing if len(narrowing) > 1 and has_rows_without(name)] or narrowing
    wanted = " and ".join(f"`{name}` {given[name].value}" for name in narrowing)
    return f"There are rows, but none with {wanted}. {_remedy(graph, culprits)}"


def _remedy(graph: StoredGraph, culprits: list[str]) -> str:
    if {"since", "until"} & set(culprits):
        return f"A change counts in the year of the later edition, and {years_of_editions(graph)}. Widen the span."
    if "share" in culprits:
        return "Ask for a lower share."
    if culprits == ["century"]:
        return f"The graph's lives fall in these centuries: {', '.join(choices_of(graph, 'century') or ())}."
    return f"Choose another {' or '.join(f'`{name}`' for name in culprits)}, or leave it out."
