"""What each edition made of its predecessors' articles."""

from collections.abc import Sequence
from functools import partial

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.queries.details import Details
from kg.graph.queries.results import Result
from kg.web.charts.records import BLUE, GREEN, GREY, RUST, SAND, SKY, Bar, Bars, Chart, Count, label, short_label
from kg.web.summaries import summary

MANNERS = {
    "copied": BLUE,
    "revised or misread": GREY,
    "revised": SKY,
    "rewritten": RUST,
    "cut to a stub": SAND,
    "grown from a stub": GREEN,
}


def revisions(graph: Graph, editions: Sequence[Edition]) -> Chart:
    rows = summary(graph, "internal/manners").rows
    counts = {(edition, against, manner): count for edition, against, manner, count in rows}
    data = Result(("edition", "against", *MANNERS), [])
    bars = []
    for edition in editions:
        for against in reversed(editions):
            numbers = tuple(int(counts.get((edition.id, against.id, manner)) or 0) for manner in MANNERS)
            if any(numbers):
                data.rows.append((edition.id, against.id, *numbers))
                details = partial(Details.of, "revisions", edition=edition.id, against=against.id)
                parts = tuple(map(Count, numbers, (details(revision=manner) for manner in MANNERS)))
                bars.append(Bar(f"{label(edition)} beside {short_label(against, editions)}", parts, details()))
    caveat = (
        "Each article is set beside its last predecessor. "
        "Where a scanner could have made every difference, only the print can tell whether it was revised or misread."
    )
    return Chart("Articles copied, revised and rewritten", caveat, "revisions", data, Bars(MANNERS, bars, "article"))
