"""Who and what the editions write about."""

from collections.abc import Sequence

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.web.charts.records import BLUE, GREEN, GREY, RUST, SAND, Bar, Bars, Chart, label, rows_of_editions

KINDS = {"person": RUST, "location": GREEN, "object": SAND, "abstract": BLUE, "unknown": GREY}
GENDERS = {"women": RUST, "unknown": GREY, "men": BLUE}


def kinds(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = rows_of_editions(graph.query("kinds"), editions)
    counts = {(row["edition"], row["kind"]): row["divisions"] for row in data}
    bars = [Bar(label(each), tuple(counts.get((each.id, kind), 0) for kind in KINDS)) for each in editions]
    caveat = "Kinds are told by a model. Stubs are left out, and each part of a divided article counts once."
    drawing = Bars(KINDS, bars, "subject", as_shares=True)
    return Chart("Persons, places, objects and abstractions", caveat, "kinds", data, drawing)


def women(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = rows_of_editions(graph.query("women"), editions)
    bars = [Bar(label(graph.editions[row["edition"]]), tuple(row[gender] for gender in GENDERS)) for row in data]
    caveat = "Gender is Wikidata's or else the text's, so that persons whom Wikipedia lacks count too."
    return Chart("Women among the biographies", caveat, "women", data, Bars(GENDERS, bars, "person", as_shares=True))
