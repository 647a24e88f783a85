"""The graph's resources: a page for a browser, and RDF for a program."""

import re
from typing import NoReturn

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from pyoxigraph import serialize

from align.history.revisions import revision_of
from kg.graph.iris import article_key, division_key, normal_form, segment, unsegment, word_key
from kg.graph.lookup.annotations import Span, read_span, read_statements
from kg.graph.lookup.articles import read_article, read_division
from kg.graph.lookup.order import book_order
from kg.graph.lookup.words import read_word
from kg.graph.queries.named import named_queries
from kg.graph.queries.terms import abbreviate, vocabulary
from kg.graph.register.forwarding import current_iri, why_retired
from kg.graph.search import spelt
from kg.graph.store.names import search_key
from kg.graph.vocabulary import KG, ONTOLEX, PREFIXES, RDF
from kg.resources import resource
from kg.web.amending import amend_concept
from kg.web.lanes import lane_of
from kg.web.protocol import RDF_FORMATS, negotiate
from kg.web.site import chosen_editions, graph
from kg.web.summaries import damage_counts
from kg.web.urls import article_href, href, requested_iri

HTML = "text/html"
LASTING = ("word", "sense", "concept")
LISTED_ARTICLES = 50
LISTED_INCOMING = 20

pages = Blueprint("resources", __name__)


@pages.get("/ontology")
def ontology() -> Response:
    mimetype = negotiate(request.headers.get("Accept", ""), ["text/turtle", "text/plain", HTML])
    return send_file(resource("ontologies") / "encyclograph.ttl", mimetype.replace(HTML, "text/plain"))


@pages.get("/contents")
def contents() -> str:
    """List an edition's articles in the book's order, from a position or from a headword."""
    name = request.args.get("edition", "")
    edition = graph().editions.get(name) or abort(404, _why_missing("edition", [segment(name)]))
    if (order := book_order(graph(), edition)) is None:
        return render_template("contents.html", edition=edition, order=None)
    headword = request.args.get("headword", "").strip()
    first = order.open_at(headword) if headword else request.args.get("from", 1, type=int) - 1
    first = max(min(first, len(order) - 1), 0)
    headings = filter(None, map(order.heading, range(first, first + LISTED_ARTICLES)))
    listed = [(heading, read_article(graph(), edition.id, heading.entry)) for heading in headings]
    return render_template(
        "contents.html", edition=edition, order=order, first=first, listed=listed, step=LISTED_ARTICLES
    )


@pages.get("/<path:_>", merge_slashes=False)
def resolve(_: str) -> Response:
    iri = requested_iri()
    kind, *path = iri.removeprefix(graph().iris.base).split("/")
    accept = "text/turtle" if request.args.get("format") == "turtle" else request.headers.get("Accept", "")
    mimetype = negotiate(accept, [HTML, *RDF_FORMATS])
    if kind == "concept" and mimetype == HTML:
        response = make_response(_concept(iri) or _abort_missing(iri, kind, path))
        response.vary.add("Accept")
        return response
    if kind in LASTING and (current := current_iri(graph(), iri)) and current != iri:
        as_turtle = "?format=turtle" if request.args.get("format") == "turtle" else ""
        return make_response(redirect(f"{href(current)}{as_turtle}", 303))
    is_edition = kind == "edition" and len(path) == 1 and unsegment(path[0]) in graph().editions
    if not is_edition and not graph().store.quads(iri, None, None):
        if kind == "word" and mimetype == HTML and (meant := _word_meant(iri, path)):
            return make_response(redirect(str(href(meant)), 303))
        _abort_missing(iri, kind, path)
    response = make_response(_page(iri, kind, path)) if mimetype == HTML else _triples(iri, mimetype)
    response.vary.add("Accept")
    return response


def _word_meant(iri: str, path: list[str]) -> str | None:
    """Find the one word of the language that a typed address has in another case or spelling."""
    if len(path) != 2:
        return None
    language, typed = word_key(iri)
    hits = (hit for hit in spelt(graph(), typed) if word_key(hit.word)[0] == language)
    words = {hit.word for hit in hits if search_key(hit.name) == search_key(normal_form(hit.word))}
    return words.pop() if len(words) == 1 and not why_retired(graph(), iri) else None


def _abort_missing(iri: str, kind: str, path: list[str]) -> NoReturn:
    if kind in LASTING and (reason := why_retired(graph(), iri)):
        abort(410, reason)
    abort(404, _why_missing(kind, path))


def _why_missing(kind: str, path: list[str]) -> str:
    match kind, [unsegment(step) for step in path]:
        case "concept", [qid] if re.fullmatch(r"Q[0-9]+", qid):
            if not graph().store.quads(None, f"{KG}item", None, limit=1):
                return f"No article is linked to {qid} or to any other Wikidata item. Search for the thing by name."
            return (
                f"No article is linked to the Wikidata item {qid}. "
                "The works may still have one that the program did not link; search for the thing by name."
            )
        case ("edition", [edition]) | ("article", [edition, _]) if edition not in graph().editions:
            return f"The graph has no edition “{edition}”. It has {', '.join(graph().editions)}."
        case "article", [edition, entry]:
            return f"The edition {edition} has no article with the id “{entry}”. Search for its headword."
        case "word", [_, word]:
            return f"No article has the headword “{word}”. The search knows other spellings."
    return "The graph has nothing at this address. A new build may have renamed it; try the search."


def _triples(iri: str, mimetype: str) -> Response:
    """Send a resource's triples. A concept comes with its divisions, to which its own triples do not lead."""
    quads = graph().store.quads(iri, None, None) + graph().store.quads(None, f"{KG}concept", iri)
    body = serialize((quad.triple for quad in quads), format=RDF_FORMATS[mimetype], prefixes=PREFIXES)
    return Response(body, mimetype=mimetype)


def _page(iri: str, kind: str, path: list[str]) -> ResponseReturnValue:
    match kind, path:
        case "word", [_, _]:
            return _word(iri)
        case "article", _:
            return _article(iri)
        case "edition", [name]:
            return _edition(iri, unsegment(name))
        case "division", _:
            return redirect(article_href(*division_key(iri)), 303)
        case "statement", _:
            (division,) = graph().store.subjects(f"{KG}statement", iri)
            return redirect(article_href(*division_key(division), at=read_span(graph().store.describe(iri))), 303)
        case "position", [_, _]:
            key = division_key(iri)
            spans = [each.span for each in read_statements(graph(), key) if each.property in ("latitude", "longitude")]
            degrees = min(start for start, _ in spans), max(end for _, end in spans)
            return redirect(article_href(*key, at=degrees), 303)
        case "sense", _ if words := graph().store.subjects(f"{ONTOLEX}sense", iri):
            word = read_word(graph(), words[0]) or abort(404)
            number = [sense.iri for sense in word.senses].index(iri) + 1
            return redirect(f"{href(word.iri)}#sense-{number}", 303)
    return _resource(iri)


def _resource(iri: str) -> str:
    """Show the triples of a resource that has no page of its own, and some of those that lead to it."""
    incoming = graph().store.quads(None, None, iri, limit=LISTED_INCOMING + 1)
    return render_template(
        "resource.html",
        iri=iri,
        about=sorted(graph().store.describe(iri).items()),
        types=graph().store.objects(iri, f"{RDF}type"),
        incoming=sorted((quad.predicate.value, quad.subject.value) for quad in incoming[:LISTED_INCOMING]),
        has_more=len(incoming) > LISTED_INCOMING,
        comments=vocabulary(),
        abbreviate=abbreviate,
    )


def _concept(iri: str) -> ResponseReturnValue | None:
    """Unlike its triples, a concept's page follows the decisions that no build has seen yet."""
    if not (amended := amend_concept(iri)):
        return None
    if amended.concept.iri != iri:
        return redirect(str(href(amended.concept.iri)), 303)
    editions = chosen_editions()
    presences = [presence for presence in amended.concept.presences if presence.edition in editions]
    versions = [division for presence in presences for division in presence.divisions]
    columns = [(presence, [revision_of(each, versions) for each in presence.divisions]) for presence in presences]
    shown = {"concept": amended.concept, "departed": amended.departed, "is_changed": amended.is_changed}
    return render_template("concept.html", iri=iri, columns=columns, **shown)


def _word(iri: str) -> str:
    word = read_word(graph(), iri) or abort(404)
    editions = chosen_editions()
    lanes = [lane_of(graph(), sense, editions) for sense in word.senses]
    return render_template("word.html", iri=iri, word=word, editions=editions, lanes=lanes)


def _article(iri: str) -> str:
    article = read_article(graph(), *article_key(iri)) or abort(404)
    divisions = [read_division(graph(), key) for key in article.divisions]
    order = book_order(graph(), article.edition)
    return render_template(
        "article.html",
        iri=iri,
        article=article,
        divisions=divisions,
        statements={key: read_statements(graph(), key) for key in article.divisions},
        host=article.host and read_article(graph(), *article_key(article.host)),
        marked=_marked_passage(article.text),
        order=order,
        position=order and order.position_of(article.id),
    )


def _marked_passage(text: str) -> Span | None:
    """Read `?at=START-END`, if the text has such a passage, and leave out the white space at its ends."""
    if not (offsets := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", request.args.get("at", ""))):
        return None
    start, end = map(int, offsets.groups())
    passage = text[start:end]
    if end > len(text) or not passage.strip():
        return None
    return end - len(passage.lstrip()), start + len(passage.rstrip())


def _edition(iri: str, name: str) -> str:
    count = graph().store.value(iri, f"{KG}articleCount")
    queries = [query for query in named_queries() if any(each.name == "edition" for each in query.parameters)]
    damage = {row["damage"]: row["rows"] for row in damage_counts(graph()).only(edition=name)}
    edition = graph().editions[name]
    return render_template("edition.html", iri=iri, edition=edition, count=count, damage=damage, queries=queries)
