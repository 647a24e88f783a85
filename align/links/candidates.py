"""The few pages that a division may be about."""

from collections.abc import Sequence
from typing import cast

from align.encoders.word_vectors import load_word_vectors
from ingest.records import Article, Division
from ingest.wikipedia.records import Page
from ingest.wikipedia.source import PageQuery, PageSource, has_lead

LIMIT = 30
"""Asking by name and searching each give this many pages at most. It is seldom reached."""
MEANINGS = 6
DEFINITION_CHARACTERS = 200


def find_candidates(articles: Sequence[Article], source: PageSource) -> list[list[Page]]:
    """List the candidates of each division, in order. A page that recurs is the same object.

    Where search costs much, it is only for divisions whose names lead to no page that can be judged.
    """
    divisions = [division for article in articles for division in article.divisions]
    queries = list(map(_query, divisions, _meanings(divisions, articles[0].language)))
    found = source.named(queries, LIMIT)
    to_search = [
        position for position, pages in enumerate(found) if source.searches_quickly or not any(map(has_lead, pages))
    ]
    for position, pages in zip(to_search, source.search([queries[at] for at in to_search], LIMIT), strict=True):
        found[position] = found[position] + pages
    distinct: dict[str, Page] = {}
    return [list({page.title: distinct.setdefault(page.title, page) for page in pages}.values()) for pages in found]


def _query(division: Division, meanings: tuple[str, ...]) -> PageQuery:
    # The opening often leaves out the dates, which tell namesakes apart best.
    years = (str(abs(year)) for year in (division.facts.born, division.facts.died) if year)
    description = " ".join(filter(None, (*years, division.qualifier, division.opening)))
    latitude = cast(float | None, division.stated("latitude"))
    return PageQuery(division.names, division.synonyms + division.see, description, meanings, latitude)


def _meanings(divisions: Sequence[Division], language: str) -> list[tuple[str, ...]]:
    """Find the modern words that each division's headword and definition fit best. No word defines a named thing."""
    vectors = load_word_vectors(language)
    common = [division for division in divisions if division.stated("kind") not in ("person", "location")]
    if not vectors or not common:
        return [()] * len(divisions)
    definitions = [f"{division.word} {division.opening[:DEFINITION_CHARACTERS]}" for division in common]
    words = dict(zip((division.key for division in common), vectors.defined_words(definitions, MEANINGS), strict=True))
    return [words.get(division.key, ()) for division in divisions]
