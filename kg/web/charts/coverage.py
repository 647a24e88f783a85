"""What the editions hold, and how they compare."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.queries.results import Result
from kg.graph.values import Value
from kg.web.charts.records import BLUE, GREY, RUST, SAND, SKY, Bar, Bars, Chart, Matrix, Strips, keep, label
from kg.web.phrases import year

STANDINGS = {"not found": RUST, "mentioned inside another article": SAND, "same word, other concept": SKY}


def alphabet(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = [(edition.id, edition.year, *stretch) for edition in editions for stretch in edition.coverage]
    rows = [
        (label(edition), [(first, last, _place(first), _place(last)) for first, last in edition.coverage])
        for edition in editions
    ]
    return Chart(
        "The stretches of the alphabet in the files",
        "Outside its stretch, an edition's silence says nothing about the printed work.",
        "coverage",
        Result(("edition", "year", "first", "last"), list(data)),
        Strips(rows),
    )


def concepts(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = keep(graph.query("coverage"), editions)
    counts = {
        row["edition"]: (row["shared"], row["traced"], row["alone"] - row["traced"], row["uncompared"]) for row in data
    }
    legend = {
        "in another edition too": BLUE,
        "only traces elsewhere": SAND,
        "only here": RUST,
        "no other file covers it": GREY,
    }
    return Chart(
        "Concepts, shared and alone",
        "Measured against all the graph's editions. A trace is the same word, or a mention inside another article.",
        "unique",
        data,
        Bars(legend, [Bar(label(each), counts[each.id]) for each in editions if each.id in counts], "concept"),
    )


def overlap(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = keep(graph.query("overlap"), editions, "other")
    cells = {(row["edition"], row["other"]): (row["shared"], row["shared"] + row["absent"]) for row in data}
    rows = [(label(edition), [cells.get((edition.id, other.id)) for other in editions]) for edition in editions]
    return Chart(
        "Overlap",
        "The share of a row's concepts that the column's edition has too, of those that its files could hold.",
        "overlap",
        data,
        Matrix([year(edition.year) for edition in editions], rows if cells else []),
    )


def changes(graph: Graph, editions: Sequence[Edition]) -> Chart:
    """From each edition to the next."""
    series = {"series": editions[0].series or ""} if len(editions) < len(graph.editions) else {}
    counts = Counter((row["edition"], row["against"], row["standing"]) for row in graph.query("changes", series))
    legend = STANDINGS | {"outside coverage": GREY}
    data: list[tuple[Value, ...]] = []
    bars = []
    for earlier, later in pairwise(edition for edition in editions if edition.year is not None):
        for change, has, lacks in (("first", later, earlier), ("last", earlier, later)):
            numbers = tuple(counts[has.id, lacks.id, standing] for standing in legend)
            data.append((change, has.id, lacks.id, *numbers))
            bars.append(Bar(f"{change.capitalize()} in {has.year}, sought in {label(lacks)}", numbers))
    return Chart(
        "What appears and disappears",
        "Only what is not found can be a gain or a loss. The rest may still be in the other work.",
        "changes",
        Result(("change", "edition", "against", *legend), data),
        Bars(legend, bars, "concept"),
    )


def _place(key: str) -> float:
    """From 0 at `a` to 26 after `z`. Signs and other scripts stand at the ends."""
    first, second = (ord(letter) - ord("a") for letter in key.ljust(2, "a")[:2])
    return min(max(first + min(max(second, 0), 25) / 26, 0), 26)
