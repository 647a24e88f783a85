"""The pages' URLs: a resource's path on this server is its IRI without the graph's base."""

import re
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from flask import request, url_for

from ingest.records import DivisionKey
from kg.graph.vocabulary import KG, WD
from kg.web.site import graph

_WIKIPEDIA = re.compile(r"https://[\w-]+\.wikipedia\.org/wiki/\S+")


def href(value: object) -> str | None:
    """Give the URL of a resource of the graph, Wikipedia or Wikidata. Any other value has none, and stays text."""
    text, base = str(value), graph().iris.base
    if text.startswith(KG):
        return "/ontology"
    if text.startswith(base):
        return "/" + re.sub(r"^\W+", "", text.removeprefix(base))
    if re.fullmatch(r"Q[0-9]+", qid := text.removeprefix(WD)):
        return f"https://www.wikidata.org/wiki/{qid}"
    return text if _WIKIPEDIA.fullmatch(text) else None


def requested_iri() -> str:
    """Read the IRI from the path as it was sent, since an id may hold an encoded slash."""
    path = urlsplit(request.environ["REQUEST_URI"]).path.removeprefix("/")
    return graph().iris.base + re.sub(r"[^/:!]+", lambda part: quote(unquote(part[0]), safe=""), path)


def article_href(edition: str, entry: str, number: int | None = None, at: tuple[int, int] | None = None) -> str:
    """Give the URL of an article, of a later division, or of the passage between two offsets in its text."""
    address = str(href(graph().iris.article(edition, entry)))
    if at:
        start, end = at
        return f"{address}?at={start}-{end}#passage"
    return f"{address}#division-{number}" if number and number > 1 else address


def contents_href(edition: str, **place: Any) -> str:
    return url_for("resources.contents", edition=edition, **place)


def review_href(key: DivisionKey, **more: Any) -> str:
    return url_for("review.show", **key._asdict(), **more)


def current_url(**changes: object) -> str:
    """Give this page's URL with some parameters changed. None takes one away."""
    parameters = {name: value for name, value in (request.args.to_dict() | changes).items() if value not in (None, "")}
    return f"?{urlencode(parameters)}"
