"""The tables of a release, for readers who have no tools for RDF."""

from collections.abc import Iterator

from ingest.batching import batched
from kg.graph.exports.selection import Selection
from kg.graph.exports.tables import lemma_table
from kg.graph.queries.results import Result

ROWS_AT_ONCE = 5000
TABLES = {
    "editions": "each edition, with its year and its number of articles",
    "articles": "each article's headword and text",
    "links": "the Wikipedia page and the Wikidata item that each article is about",
    "divisions": "the things that each article treats, each with its concept",
    "concepts": "each concept's headwords in each edition, or why it has none there",
    "statements": "what each article says of its subject, and in which words",
    "senses": "each word's senses, and whether they are old, novel or unattested in each edition",
    "changes": "what appears and disappears from one edition to the next",
    "references": "which article refers to which",
    "damage": "the gaps, scraps and recovered articles in the files",
    "forwards": "the other IRIs of words, senses and concepts, and where each leads",
}


def table(selection: Selection, name: str) -> Iterator[bytes]:
    if name == "concepts":
        result = lemma_table(selection)
    else:
        result = selection.query("internal/forwards" if name == "forwards" else name)
    header = Result(result.columns, []).to_spreadsheet()
    yield header
    for rows in batched(sorted(result.rows, key=_order), ROWS_AT_ONCE):
        yield Result(result.columns, list(rows)).to_spreadsheet().removeprefix(header)


def _order(row: tuple[object, ...]) -> list[tuple[bool, object]]:
    """Sort by every column, since the order of rows that a query leaves tied depends on how the store was loaded."""
    return [(True, cell) if isinstance(cell, int | float) else (False, str(cell or "")) for cell in row]
