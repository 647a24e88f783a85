"""Charts with a row for each subject field or century, and a column for each edition."""

from collections import Counter
from collections.abc import Sequence

from ingest.records import Edition
from ingest.statements.fields import FIELDS
from kg.graph.graph import Graph
from kg.graph.store.formats import advice_on_rebuilding
from kg.web.charts.records import Cell, Chart, Count, Grid, GridRow, counts_of, rows_of_editions, unavailable
from kg.web.summaries import summary

MAX_FIELDS = 18


def fields(graph: Graph, editions: Sequence[Edition]) -> Chart:
    title = "Subject fields"
    if advice := advice_on_rebuilding(graph, "fields"):
        return unavailable(title, advice, "fields")
    data = rows_of_editions(summary(graph, "fields"), editions)
    cells, weights = {}, Counter[str]()
    for row in data:
        cells[row["field"], row["edition"]] = Cell(counts_of("fields", row)["divisions"], row["total"])
        weights[row["field"]] += row["divisions"]
    # A broader field outweighs each of its narrower ones, so it is shown wherever they are.
    largest = sorted(weights, key=lambda name: (-weights[name], len(FIELDS[name].lineage), name))[:MAX_FIELDS]
    largest.sort(key=lambda name: [(-weights[each], each) for each in reversed(FIELDS[name].lineage)])
    rows = [
        GridRow(name, [cells.get((name, edition.id)) for edition in editions], len(FIELDS[name].lineage) - 1)
        for name in largest
    ]
    caveat = "These are the largest fields; the details have all. " if len(weights) > len(rows) else ""
    caveat += (
        "A field takes in the narrower ones. Labels, markup and references to an index count alike. "
        "A bar is the share of all the edition's subjects, so one that prints few labels has short bars."
    )
    totals = {row["edition"]: counts_of("fields", row)["total"] for row in data}
    columns = [(edition, totals.get(edition.id, "no labels")) for edition in editions]
    return Chart(title, caveat, "fields", data, Grid(columns, rows))


def centuries(graph: Graph, editions: Sequence[Edition]) -> Chart:
    title = "The centuries that the lives fall in"
    if advice := advice_on_rebuilding(graph, "centuries"):
        return unavailable(title, advice, "centuries")
    data = rows_of_editions(summary(graph, "centuries"), editions)
    cells = {}
    totals: dict[str, Count | str] = {}
    for row in data:
        counts = counts_of("centuries", row)
        cells[row["century"], row["edition"]] = Cell(counts["lives"], row["biographies"], bool(row["share"]))
        totals[row["edition"]] = row["caveat"] or counts["biographies"]
    rows = [
        GridRow(_century_name(century), [cells.get((century, edition.id)) for edition in editions])
        for century in sorted({century for century, _ in cells}, key=lambda each: (each == "unknown", each))
    ]
    caveat = (
        "A life falls where its middle does, or its one known date. Figures of myth are left out, "
        "and so are centuries without a life. Ancient lives are the likeliest to be undated."
    )
    columns = [(edition, totals.get(edition.id, "no lives")) for edition in editions]
    return Chart(title, caveat, "centuries", data, Grid(columns, rows))


def _century_name(century: int | str) -> str:
    if isinstance(century, str):
        return "undated"
    number = abs(century)
    ending = "th" if number in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}{' BC' if century < 0 else ''}"
