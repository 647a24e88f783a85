"""Where things are: a resource's path on this server is its IRI without the graph's base."""

import re
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from flask import request, url_for

from ingest.records import DivisionKey, Target
from kg.graph import iris
from kg.graph.vocabulary import KG, WD
from kg.web.site import graph

_WIKIPEDIA = re.compile(r"https://[\w-]+\.wikipedia\.org/wiki/\S+")


def href(value: object) -> str | None:
    """Of the graph's own resources, and of Wikipedia's and Wikidata's. Any other value stays text."""
    text, base = str(value), graph().iris.base
    if text.startswith(KG):
        return "/ontology"
    if text.startswith(base):
        return "/" + re.sub(r"^\W+", "", text.removeprefix(base))
    if re.fullmatch(r"Q[0-9]+", qid := text.removeprefix(WD)):
        return f"https://www.wikidata.org/wiki/{qid}"
    return text if _WIKIPEDIA.fullmatch(text) else None


def requested_iri() -> str:
    """From the path as it was sent, since an id may hold an encoded slash."""
    path = urlsplit(request.environ["REQUEST_URI"]).path.removeprefix("/")
    return graph().iris.base + re.sub(r"[^/:!]+", lambda part: quote(unquote(part[0]), safe=""), path)


def article_href(edition: str, entry: str, number: int | None = None) -> str:
    return f"{href(graph().iris.article(edition, entry))}{f'#division-{number}' if number else ''}"


def review_href(key: DivisionKey, **more: Any) -> str:
    return url_for("review.show", **key._asdict(), **more)


def wikipedia_href(target: Target) -> str:
    return iris.page(target.language, target.title or "")


def here(**changes: object) -> str:
    """This page's address with some parameters changed. None takes one away."""
    parameters = {name: value for name, value in (request.args.to_dict() | changes).items() if value not in (None, "")}
    return f"?{urlencode(parameters)}"
