"""The first page, and search."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ingest.records import Target
from ingest.text.folding import fold
from kg.graph.iris import normal_form, word_key
from kg.graph.lookup.concepts import find_concepts
from kg.graph.search import NameMatch, search, suggest
from kg.graph.vocabulary import KG, LEXICOG, ONTOLEX, SKOS
from kg.web.amending import amend_concept
from kg.web.site import graph
from kg.web.urls import href

MAX_COMPLETIONS = 8
MAX_HITS = 60
MAX_EXAMPLES = 12
EXAMPLE_TRIPLES = 3 * MAX_EXAMPLES
MAX_CHARACTERS = 200

pages = Blueprint("search", __name__)


@pages.get("/")
def home() -> str:
    counts = {row["edition"]: row["articles"] for row in graph().query("editions")}
    unattested = graph().store.quads(None, f"{KG}unattestedIn", None, limit=EXAMPLE_TRIPLES)
    changed = _words_of(quad.subject.value for quad in unattested)
    divisions = [quad.object.value for quad in graph().store.quads(None, f"{KG}later", None, limit=EXAMPLE_TRIPLES)]
    revised = _words_of(sense for iri in divisions for sense in graph().store.objects(iri, f"{LEXICOG}describes"))
    return render_template("home.html", counts=counts, changed=changed, revised=revised)


@pages.get("/search")
def results() -> ResponseReturnValue:
    if re.fullmatch(r"Q[0-9]+", text := _search_text()):
        amended = amend_concept(graph().iris.concept_of(Target("", None, text)))
        return redirect(str(href(amended.concept.iri if amended else find_concepts(graph(), text)[0])))
    hits = search(graph(), text, MAX_HITS + 1)
    suggestions = suggest(graph(), text) if text and not hits else []
    rows = [_describe(hit) for hit in hits[:MAX_HITS]]
    return render_template("search.html", text=text, hits=rows, more=len(hits) > MAX_HITS, suggestions=suggestions)


@pages.get("/search.json")
def as_you_type() -> ResponseReturnValue:
    return [_describe(hit) for hit in search(graph(), _search_text(), MAX_COMPLETIONS)]


def _search_text() -> str:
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
        "gloss": graph().store.value(senses[0], f"{SKOS}definition"),
    }


def _words_of(senses: Iterable[str]) -> list[tuple[str, str]]:
    words = dict.fromkeys(word for sense in senses for word in graph().store.subjects(f"{ONTOLEX}sense", sense))
    return sorted((normal_form(word), word) for word in islice(words, MAX_EXAMPLES))
