"""Keeps the lack of a page from being misread: as a sure link, or as a thing forgotten when the index was small."""

from dataclasses import replace

from kg.graph.queries.results import Result
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import VOID

_REMEDY = "Build the graph with --wikipedia live, or with an index of a whole dump."


def why_standings_are_unknown(graph: StoredGraph, forgotten: Result) -> str:
    """Word the reason and the remedy for the rows of `forgotten` that are no finding, if it has any."""
    place = forgotten.columns.index("standing")
    standings = {row[place] for row in forgotten.rows}
    if "unknown" in standings:
        sizes = " and ".join(f"{int(size):,}" for size in graph.store.objects(None, f"{VOID}entities"))
        extent = f"The pages searched numbered {sizes}" if sizes else "Nothing shows that all of Wikipedia was searched"
        return f"{extent}, so a row that stands as `unknown` may well have a page today. {_REMEDY}"
    if "not looked up" in standings:
        return f"No pages were searched for a row that stands as `not looked up`, so it may well have one. {_REMEDY}"
    return ""


def name_missing_pages(result: Result) -> Result:
    """Write "no match" where a title is blank for that reason, since the confidence beside it is in that decision."""
    if not {"title", "standing"}.issubset(result.columns):
        return result
    title, standing = result.columns.index("title"), result.columns.index("standing")
    rows = [
        (*row[:title], "(no match)", *row[title + 1 :]) if row[standing] == "no match" else row for row in result.rows
    ]
    return replace(result, rows=rows)
