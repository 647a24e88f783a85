"""Who and what the editions write about."""

from collections.abc import Sequence

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.store.formats import advice_on_rebuilding
from kg.web.charts.records import (
    BLUE,
    GREEN,
    GREY,
    RUST,
    SAND,
    Bar,
    Bars,
    Chart,
    Lives,
    label,
    rows_of_editions,
    unavailable,
)

KINDS = {"person": RUST, "location": GREEN, "object": SAND, "abstract": BLUE, "unknown": GREY}
GENDERS = {"women": ("female", RUST), "unknown": ("unknown", GREY), "men": ("male", BLUE)}


def kinds(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = rows_of_editions(graph.query("kinds"), editions)
    counts = {(row["edition"], row["kind"]): row["divisions"] for row in data}
    bars = [Bar(label(each), tuple(counts.get((each.id, kind), 0) for kind in KINDS)) for each in editions]
    caveat = "Kinds are told by a model. Stubs are left out, and each part of a divided article counts once."
    drawing = Bars(KINDS, bars, "subject", as_shares=True)
    return Chart("Persons, places, objects and abstractions", caveat, "kinds", data, drawing)


def women(graph: Graph, editions: Sequence[Edition]) -> Chart:
    title = "Women among the biographies"
    if advice := advice_on_rebuilding(graph, "lives"):
        return unavailable(title, advice, "women")
    data = rows_of_editions(graph.query("women"), editions)
    rows = [(label(graph.editions[row["edition"]]), row) for row in data]
    caveat = (
        "Only the lives of real individuals count; gods and figures of legend stand apart. The share is of those whose "
        "gender is known, from the text or else from Wikidata, and needs 20 of them."
    )
    return Chart(title, caveat, "women", data, Lives(GENDERS, rows))
