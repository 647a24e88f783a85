"""Where the pages that articles are linked to can be read, and what their wiki is called."""

from urllib.parse import urlsplit

from ingest.records import Target
from ingest.wikipedia.addresses import page_url, wikipedia_language
from kg.web.site import graph
from kg.web.urls import href


def wikipedia_href(target: Target) -> str:
    """Give a page's URL or, if the address of its wiki is unknown, the URL of what the graph says of it."""
    iris, title = graph().iris, target.title or ""
    address = iris.wiki_address(target.language)
    return page_url(address, title) if address else str(href(iris.page(target.language, title)))


def wiki_name(target: Target) -> str:
    address = graph().iris.wiki_address(target.language)
    return "Wikipedia" if wikipedia_language(address) else urlsplit(address).hostname or "Page"
