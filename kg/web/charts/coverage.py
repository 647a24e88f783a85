"""What the editions hold, and how they compare."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.queries.details import Details
from kg.graph.queries.results import Result
from kg.web.charts.records import (
    BLUE,
    GREY,
    RUST,
    SAND,
    SKY,
    Bar,
    Bars,
    Chart,
    Count,
    Matrix,
    Strips,
    chosen_series,
    counts_of,
    label,
    rows_of_editions,
    short_label,
)
from kg.web.summaries import row_counts, summary

STANDINGS = {
    "not found": RUST,
    "mentioned inside another article": SAND,
    "same word, other concept": SKY,
    "outside coverage": GREY,
    "same wording, other article": BLUE,
}


def alphabet(graph: Graph, editions: Sequence[Edition]) -> Chart:
    stretches = [(edition.id, edition.year, *stretch) for edition in editions for stretch in edition.coverage]
    data = Result(("edition", "year", "first", "last"), list(stretches))
    rows = [
        (label(edition), [(first, last, _position(first), _position(last)) for first, last in edition.coverage])
        for edition in editions
    ]
    caveat = "Outside its stretch, an edition's silence says nothing about the printed work."
    return Chart("The stretches of the alphabet in the files", caveat, "stretches", data, Strips(rows))


def concepts(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = rows_of_editions(summary(graph, "coverage"), editions)
    legend = {
        "in another edition too": BLUE,
        "only traces elsewhere": SAND,
        "only here": RUST,
        "not compared": GREY,
    }
    bars = []
    for row in data:
        counts = counts_of("coverage", row)
        untraced = Count(row["alone"] - row["traced"], Details.of("unique", edition=row["edition"], traced=False))
        parts = (counts["shared"], counts["traced"], untraced, counts["uncompared"])
        bars.append(Bar(label(graph.editions[row["edition"]]), parts, counts["concepts"].details))
    caveat = (
        "Measured against all the graph's editions. A trace is the same word, or a mention inside another article. "
        "A scrap is not compared, nor is what no other file covers."
    )
    return Chart("Concepts, shared and alone", caveat, "coverage", data, Bars(legend, bars, "concept"))


def overlap(graph: Graph, editions: Sequence[Edition]) -> Chart:
    data = rows_of_editions(summary(graph, "overlap"), editions, "other")
    cells = {}
    for row in data:
        sought = Details.of("comparison", edition=row["edition"], other=row["other"])
        part, whole = counts_of("overlap", row)["shared"], Count(row["shared"] + row["absent"], sought)
        cells[row["edition"], row["other"]] = (part, whole)
    rows = [(label(edition), [cells.get((edition.id, other.id)) for other in editions]) for edition in editions]
    columns = [short_label(edition, editions) for edition in editions]
    caveat = "The share of a row's concepts that the column's edition has too, of those that its files could hold."
    return Chart("Overlap", caveat, "overlap", data, Matrix(columns, rows if cells else []))


def changes(graph: Graph, editions: Sequence[Edition]) -> Chart:
    """Count the rows of the query `changes`, so that the chart and its details cannot disagree."""
    series = chosen_series(graph, editions)
    rows = row_counts(
        graph, "changes", ("edition", "against", "standing", "caveat"), {"series": series} if series else {}
    )
    counts = Counter({(row["edition"], row["against"], row["standing"]): row["rows"] for row in rows})
    caveats = {(row["edition"], row["against"]): row["caveat"] for row in rows}
    rank = {edition.id: number for number, edition in enumerate(editions)}
    data = Result(("change", "edition", "against", *STANDINGS, "caveat"), [])
    bars = []
    for has, lacks in sorted(caveats, key=lambda pair: (max(map(rank.__getitem__, pair)), rank[pair[1]])):
        change = "appears" if rank[lacks] < rank[has] else "disappears"
        numbers = tuple(counts[has, lacks, standing] for standing in STANDINGS)
        data.rows.append((change, has, lacks, *numbers, caveats[has, lacks]))
        name = f"In {short_label(graph.editions[has], editions)}, sought in {label(graph.editions[lacks])}"
        details = partial(Details.of, "changes", series=series, edition=has, against=lacks)
        parts = tuple(Count(counts[has, lacks, standing], details(standing=standing)) for standing in STANDINGS)
        bars.append(Bar(name, parts, details()))
    caveat = "Only what is not found can be a gain or a loss. The rest may still be in the other work."
    if any(graph.editions[lacks].is_damaged for _, lacks in caveats):
        caveat += " Some of these files are damaged, so what is not found may be lost in transcription."
    return Chart("What appears and disappears", caveat, "changes", data, Bars(STANDINGS, bars, "concept"))


def _position(key: str) -> float:
    """Place a key between 0 at `a` and 26 after `z`. Signs and other scripts stand at the ends."""
    first, second = (ord(letter) - ord("a") for letter in key.ljust(2, "a")[:2])
    fraction = min(max(second, 0), 25) / 26
    return min(max(first + fraction, 0), 26)
