"""A concept's statements through the editions."""

from collections import Counter
from dataclasses import dataclass

from ingest.records import DivisionKey, Edition
from kg.graph.iris import division_key
from kg.graph.lookup.annotations import StatementView, read_statements
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG


@dataclass(frozen=True, slots=True)
class Earlier:
    edition: Edition
    value: str | int | float


@dataclass(frozen=True, slots=True)
class DatedStatement:
    division: DivisionKey
    edition: Edition
    statement: StatementView
    changed_from: Earlier | None


def read_dated_statements(graph: StoredGraph, key: DivisionKey) -> list[DatedStatement]:
    """Read a division's statements in the order of its text, each with what an earlier edition had instead."""
    store = graph.store
    earlier: dict[tuple[str, object], Earlier] = {}
    for node in store.objects(graph.iris.division(key), f"{KG}statement"):
        if old := store.value(node, f"{KG}changedFrom"):
            edition = graph.editions[division_key(store.subjects(f"{KG}statement", old)[0]).edition]
            own = store.value(node, f"{KG}property"), store.value(node, f"{KG}value")
            earlier[own] = Earlier(edition, store.value(old, f"{KG}value"))
    return [
        DatedStatement(key, graph.editions[key.edition], one, earlier.get((one.property, one.value)))
        for one in read_statements(graph, key)
    ]


def count_pointing_at(graph: StoredGraph, concept: str) -> Counter[str]:
    """Count the statements of each property that have the concept as their object."""
    return Counter(graph.store.value(node, f"{KG}property") for node in graph.store.subjects(f"{KG}object", concept))
