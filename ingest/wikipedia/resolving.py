"""Finds the page that a person has named, by its title, a redirect or its item."""

from collections.abc import Mapping

from ingest.languages import primary
from ingest.records import Target
from ingest.wikipedia.records import Page
from ingest.wikipedia.source import PageQuery, PageSource, SourceLocation
from ingest.wikipedia.titles import bare_title

MAX_NAMESAKES = 100
MIN_ASKED = 10
"""A source ranks by fit, so the page with the very title need not be its first."""


def find_page(source: PageSource, target: Target) -> Page | None:
    """Find a page as Wikipedia does: by its title, whose first letter may be small, or by a redirect to it alone."""
    if target.qid:
        return source.page_of(target.qid)
    title = target.title or ""
    spellings = {title, title[:1].upper() + title[1:]}
    (found,) = source.named([_query(title)], MAX_NAMESAKES)
    titled = [page for page in found if page.title in spellings]
    redirected = [page for page in found if not spellings.isdisjoint(page.aliases)]
    return titled[0] if titled else redirected[0] if len(redirected) == 1 else None


def similar_pages(source: PageSource, text: str, limit: int) -> list[Page]:
    """List the pages that bear a name, and then those with a near name or a text that fits."""
    (named,), (near,) = source.named([_query(text)], max(limit, MIN_ASKED)), source.search([_query(text)], limit)
    named = sorted(named, key=lambda page: page.title.casefold() != text.casefold())
    return list(dict.fromkeys([*named, *near]))[:limit]


def complete(sources: Mapping[str, SourceLocation], target: Target) -> Target:
    """Add the item to a page, or the page to an item, under the title that the page really has."""
    location = next((each for tag, each in sources.items() if primary(tag) == target.language), None)
    page = find_page(location.open(), target) if location else None
    return Target(target.language, page.title, page.qid) if page else target


def _query(title: str) -> PageQuery:
    return PageQuery((bare_title(title),), description=title)
