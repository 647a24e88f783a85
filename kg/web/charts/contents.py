"""Who and what the editions write about."""

from collections.abc import Sequence
from functools import partial

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.queries.details import Details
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
    Count,
    Lives,
    counts_of,
    label,
    rows_of_editions,
    unavailable,
)
from kg.web.summaries import summary

KINDS = {"person": RUST, "location": GREEN, "object": SAND, "abstract": BLUE, "unknown": GREY}
GENDERS = {"women": RUST, "unknown": GREY, "men": BLUE}


def kinds(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = rows_of_editions(summary(graph, "kinds"), editions)
    counts = {(row["edition"], row["kind"]): row["divisions"] for row in data}
    legend = {kind: colour for kind, colour in KINDS.items() if any(kind == known for _, known in counts)}
    bars = []
    for edition in editions:
        details = partial(Details.of, "kind", edition=edition.id)
        parts = tuple(Count(counts.get((edition.id, kind), 0), details(kind=kind)) for kind in legend)
        bars.append(Bar(label(edition), parts, details()))
    caveat = "Kinds are told by a model. Stubs are left out, and each part of a divided article counts once."
    drawing = Bars(legend, bars, "subject", as_shares=True)
    return Chart("Persons, places, objects and abstractions", caveat, "kinds", data, drawing)


def women(graph: Graph, editions: Sequence[Edition]) -> Chart:
    title = "Women among the biographies"
    if advice := advice_on_rebuilding(graph, "lives"):
        return unavailable(title, advice, "women")
    data = rows_of_editions(summary(graph, "women"), editions)
    rows = [(label(graph.editions[row["edition"]]), row["share"], counts_of("women", row)) for row in data]
    caveat = (
        "Only the lives of real individuals count; gods and figures of legend stand apart. The share is of those whose "
        "gender is known, from the text or else from Wikidata, and needs twenty of them."
    )
    return Chart(title, caveat, "women", data, Lives(GENDERS, rows))
