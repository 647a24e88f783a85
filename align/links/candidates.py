"""The few pages that a division may be about."""

from collections.abc import Sequence

from ingest.records import Article, Division
from ingest.wikipedia.records import Page
from ingest.wikipedia.source import PageSource, Query

MAX_NAMED = 24
MAX_SEARCHED = 6


def find_candidates(articles: Sequence[Article], source: PageSource) -> list[list[Page]]:
    """One list for each division, in order. A page that recurs is the same object."""
    queries = [_query(division) for article in articles for division in article.divisions]
    found = source.named(queries, MAX_NAMED)
    doubtful = [position for position, pages in enumerate(found) if not pages]
    for position, pages in zip(doubtful, source.search([queries[at] for at in doubtful], MAX_SEARCHED), strict=True):
        found[position] = found[position] + pages
    distinct: dict[str, Page] = {}
    return [list({page.title: distinct.setdefault(page.title, page) for page in pages}.values()) for pages in found]


def _query(division: Division) -> Query:
    return Query(division.names, division.synonyms + division.see, f"{division.qualifier} {division.opening}")
