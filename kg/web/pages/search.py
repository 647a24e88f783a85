"""The first page, and search."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pyoxigraph import NamedNode

from ingest.text.folding import fold
from kg.graph.iris import word_key
from kg.graph.lookup.concepts import find_concepts
from kg.graph.search import NameMatch, search, suggest
from kg.graph.vocabulary import KG, LEXICOG, ONTOLEX, SKOS
from kg.web.addresses import href
from kg.web.site import graph

AS_YOU_TYPE = 8
LISTED = 60
STARTS = 12
MAX_CHARACTERS = 200

pages = Blueprint("search", __name__)


@pages.get("/")
def home() -> str:
    counts = {row["edition"]: row["articles"] for row in graph().query("editions")}
    changed = _words_of(_some(f"{KG}unattestedIn", "subject"))
    revised = _words_of(
        sense
        for division in _some(f"{KG}later", "object")
        for sense in graph().store.objects(division, f"{LEXICOG}describes")
    )
    return render_template("home.html", counts=counts, changed=changed, revised=revised)


@pages.get("/search")
def results() -> ResponseReturnValue:
    if re.fullmatch(r"Q[0-9]+", text := _typed()):
        return redirect(str(href(find_concepts(graph(), text)[0])))
    hits = search(graph(), text, LISTED + 1)
    suggestions = suggest(graph(), text) if text and not hits else []
    rows = [_describe(hit) for hit in hits[:LISTED]]
    return render_template("search.html", text=text, hits=rows, more=len(hits) > LISTED, suggestions=suggestions)


@pages.get("/search.json")
def as_you_type() -> ResponseReturnValue:
    return [_describe(hit) for hit in search(graph(), _typed(), AS_YOU_TYPE)]


def _typed() -> str:
    return request.args.get("q", "").strip()[:MAX_CHARACTERS]


def _describe(hit: NameMatch) -> dict[str, Any]:
    language, word = word_key(hit.word)
    senses = graph().store.objects(hit.word, f"{ONTOLEX}sense")
    return {
        "name": hit.name,
        "under": "" if fold(word) == fold(hit.name) else word,
        "language": language,
        "href": href(hit.word),
        "senses": len(senses),
        "gloss": graph().store.objects(senses[0], f"{SKOS}definition")[0],
    }


def _some(predicate: str, end: str) -> list[str]:
    """The subjects or objects of the first few triples with a predicate, however many there are."""
    quads = graph().store.read(
        lambda engines: list(islice(engines.triples.quads_for_pattern(None, NamedNode(predicate), None), 3 * STARTS))
    )
    return [getattr(quad, end).value for quad in quads]


def _words_of(senses: Iterable[str]) -> list[tuple[str, str]]:
    words = dict.fromkeys(word for sense in senses for word in graph().store.subjects(f"{ONTOLEX}sense", sense))
    return sorted((word_key(word)[1], word) for word in islice(words, STARTS))
