"""The first page, and search."""

import re
from collections.abc import Iterable
from dataclasses import fields
from functools import partial
from http import HTTPStatus
from itertools import chain, groupby, islice
from math import ceil
from operator import attrgetter
from typing import Any

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ingest.errors import InputError
from ingest.records import Target
from ingest.text.folding import fold
from kg.graph.iris import normal_form, word_key
from kg.graph.lookup.concepts import find_concepts
from kg.graph.queries.fulltext.concordance import Concordance
from kg.graph.queries.fulltext.lines import Line
from kg.graph.queries.fulltext.misses import places_in_alphabet, why_no_lines
from kg.graph.queries.fulltext.narrowing import Narrowing
from kg.graph.queries.fulltext.terms import MAX_CHARACTERS
from kg.graph.search import NameMatch, search, suggest
from kg.graph.vocabulary import KG, LEXICOG, ONTOLEX, SKOS
from kg.web.amending import amend_concept
from kg.web.filters import counted
from kg.web.site import graph
from kg.web.tables import download_csv
from kg.web.urls import article_href, href

MAX_COMPLETIONS = 8
MAX_TYPED_LINES, TYPED_WORDS_BEFORE = 3, 2
FIRST_HITS, MAX_HITS = 6, 60
MAX_EXAMPLES = 12
EXAMPLE_TRIPLES = 3 * MAX_EXAMPLES
PAGE_LINES = 50
_ITEM = re.compile(r"(?:wd:|https?://(?:\w+\.)?wikidata\.org/(?:wiki|entity)/)?(?P<id>[Qq][0-9]+)")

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
    if item := _ITEM.fullmatch(text := _search_text()):
        return redirect(str(href(_concept_of_item(item["id"].upper()))))
    if request.args.get("format") == "csv":
        return _download(_concordance(text))
    if request.args.get("format") == "frequencies":
        return download_csv(_concordance(text).frequency_table(), "frequencies")
    hits = search(graph(), text, MAX_HITS + 1)
    rows = [_describe(hit) for hit in hits[:MAX_HITS]]
    page = partial(render_template, "search.html", text=text, hits=rows, first_hits=FIRST_HITS, more=hits[MAX_HITS:])
    if not text:
        return page()
    try:
        concordance = _concordance(text)
    except InputError as error:
        return page(problem=str(error)), HTTPStatus.OK if hits else HTTPStatus.BAD_REQUEST
    suggestions = [] if hits or concordance.without_narrowing else suggest(graph(), text)
    return page(concordance=concordance, suggestions=suggestions, **_page_of(concordance))


@pages.get("/search.json")
def as_you_type() -> ResponseReturnValue:
    return [_describe(hit) for hit in search(graph(), _search_text(), MAX_COMPLETIONS)]


@pages.get("/search/lines.json")
def lines_as_you_type() -> ResponseReturnValue:
    """Count the lines, and give the first of each of a few articles."""
    try:
        concordance = _concordance(text := _search_text())
    except InputError:
        return []
    by_article = groupby(concordance.lines(0, PAGE_LINES), key=attrgetter("edition", "entry"))
    options = [_describe_line(next(lines)) for _, lines in islice(by_article, MAX_TYPED_LINES)]
    tally = f"{counted(len(concordance), 'line')} in {counted(concordance.count_articles(), 'article')}"
    to_all = {"name": "In the text", "gloss": tally, "href": url_for("search.results", q=text, _anchor="text")}
    return [to_all, *options] if options else []


def _search_text() -> str:
    # One character too many is kept, so that the text search refuses what it cannot take whole.
    return request.args.get("q", "").strip()[: MAX_CHARACTERS + 1]


def _concept_of_item(qid: str) -> str:
    iri = graph().iris.concept_of(Target("", None, qid))
    if (amended := amend_concept(iri)) and amended.concept.iri == iri:
        return iri
    try:
        return find_concepts(graph(), qid)[0]
    except InputError:
        abort(404, f"No article of this graph is linked to the Wikidata item {qid}.")


def _concordance(text: str) -> Concordance:
    narrowing = Narrowing(**{field.name: request.args.get(field.name, "") for field in fields(Narrowing)})
    return Concordance(graph(), text, narrowing, exact=request.args.get("exact", "0") not in ("", "0"))


def _page_of(concordance: Concordance) -> dict[str, Any]:
    pages = max(ceil(len(concordance) / PAGE_LINES), 1)
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    lines = list(concordance.lines((page - 1) * PAGE_LINES, page * PAGE_LINES))
    facets = {
        "form": [(spelling.label, count) for spelling, count in concordance.forms().most_common()],
        "kind": concordance.counts("kind").most_common(),
        "field": concordance.counts("field").most_common(),
    }
    miss = "" if lines else why_no_lines(concordance)
    # It is worked out only if the page shows it.
    alphabet = places_in_alphabet(concordance)
    return {"page": page, "pages": pages, "lines": lines, "facets": facets, "miss": miss, "alphabet": alphabet}


def _download(concordance: Concordance) -> Response:
    """Send the lines as they are read, since they may be millions. Excel needs the byte order mark."""
    chunks = chain(["\N{BYTE ORDER MARK}"], concordance.csv_chunks())
    return Response(chunks, mimetype="text/csv", headers={"Content-Disposition": "attachment; filename=search.csv"})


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


def _describe_line(line: Line) -> dict[str, Any]:
    return {
        "left": " ".join(line.left.split(" ")[-TYPED_WORDS_BEFORE - 1 :]),
        "match": line.match,
        "right": line.right,
        "source": f"{line.headword.rstrip(',;:')}, {line.edition}",
        "href": article_href(line.edition, line.entry, at=(line.start, line.end) if line.end else None),
    }


def _words_of(senses: Iterable[str]) -> list[tuple[str, str]]:
    words = dict.fromkeys(word for sense in senses for word in graph().store.subjects(f"{ONTOLEX}sense", sense))
    return sorted((normal_form(word), word) for word in islice(words, MAX_EXAMPLES))
