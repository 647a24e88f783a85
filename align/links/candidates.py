"""The few pages that a division may be about."""

from collections.abc import Sequence

from ingest.records import Article, Division
from ingest.wikipedia.records import Page
from ingest.wikipedia.source import PageQuery, PageSource, has_lead

LIMIT = 30
"""Asking by name and searching each give this many pages at most. It is seldom reached."""


def find_candidates(articles: Sequence[Article], source: PageSource) -> list[list[Page]]:
    """List the candidates of each division, in order. A page that recurs is the same object.

    Search costs much and brings strangers, so it is for divisions whose names lead to no page that can be judged.
    """
    queries = [_query(division) for article in articles for division in article.divisions]
    found = source.named(queries, LIMIT)
    doubtful = [position for position, pages in enumerate(found) if not any(map(has_lead, pages))]
    for position, pages in zip(doubtful, source.search([queries[at] for at in doubtful], LIMIT), strict=True):
        found[position] = found[position] + pages
    distinct: dict[str, Page] = {}
    return [list({page.title: distinct.setdefault(page.title, page) for page in pages}.values()) for pages in found]


def _query(division: Division) -> PageQuery:
    # The opening often leaves out the dates, which tell namesakes apart best.
    years = (str(abs(year)) for year in (division.facts.born, division.facts.died) if year)
    description = " ".join(filter(None, (*years, division.qualifier, division.opening)))
    return PageQuery(division.names, division.synonyms + division.see, description)
