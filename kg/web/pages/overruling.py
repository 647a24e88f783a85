"""The review page on which a person overrules what was read from a division's text."""

from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.statements.properties import WIKIDATA
from ingest.tables.corrections import Correction
from ingest.tables.overrulings import CHOICES, SINGLE_VALUED, is_same_value
from ingest.tables.quotes import Quote, Span, take_quote
from kg.graph.correcting import recording
from kg.graph.correcting.divisions import search_divisions
from kg.graph.correcting.overruling import Overruler
from kg.graph.correcting.wording import KINDS
from kg.graph.lookup.articles import DivisionView
from kg.graph.lookup.readings import Reading, read_reading
from kg.web.guards import reviewer
from kg.web.site import decisions, graph, ledger
from kg.web.subjects import MAX_DIVISIONS, MAX_SEARCH_CHARACTERS, requested_division, requested_step

MAX_SEARCHED = 200


def reading() -> str:
    return reading_form(requested_division())


def overrule() -> ResponseReturnValue:
    division, form = requested_division(), request.form
    if form.get("choice") == "find target":
        return reading_form(division, reference=form.get("words", "").strip() or abort(400, "give its words"))
    corrections = _decided(Overruler(ledger(), decisions(), division.key))
    saved = recording.record(ledger(), decisions(), corrections, reviewer(), form.get("comment", ""))
    return redirect(reading_href(division.key, last=saved[0].id), 303)


def reading_href(key: DivisionKey, **more: Any) -> str:
    return url_for("review.reading", **key._asdict(), **more)


def reading_form(division: DivisionView, problem: str = "", reference: str = "") -> str:
    """Show all that was read or, if the request names a name or a reference, the articles that it may mean."""
    read = read_reading(graph(), ledger().placer, decisions(), division.key)
    name, reference = request.values.get("name", ""), reference or request.values.get("reference", "")
    sought = quote.words if (quote := Quote.parse(name or reference)) else ""
    search = request.values.get("article", sought).strip()[:MAX_SEARCH_CHARACTERS]
    text, shift = read.article.text_of(read.division), read.division.start
    start, end = _chosen(read) or (shift, shift)
    return render_template(
        "overruling.html",
        division=division,
        reading=read,
        stretches=(text[: start - shift], text[start - shift : end - shift], text[end - shift :]),
        cell_of=lambda span: take_quote(text, span[0] - shift, span[1] - shift).cell,
        reading_href=reading_href,
        name=name,
        reference=reference,
        sought=sought,
        search=search,
        others=_candidates(division, search, is_reference=not name) if sought and search else [],
        last=requested_step(),
        problem=problem,
        kinds=KINDS,
        genders=CHOICES["gender"],
        properties=[property for property in WIKIDATA if property not in CHOICES],
        single_valued=SINGLE_VALUED,
    )


def _decided(overruler: Overruler) -> list[Correction]:
    choice, property, value, words, old = (
        request.form.get(field, "") for field in ("choice", "property", "value", "words", "old")
    )
    name, reference = request.form.get("name", ""), request.form.get("reference", "")
    match choice:
        case "state":
            return overruler.state(property, value, passage=words, instead_of=old)
        case "reject":
            return overruler.reject(property, old)
        case "means" | "means nothing":
            meant = requested_division("other_").key if choice == "means" else None
            return overruler.explain(name, meant) if name else overruler.refer(reference, meant)
        case "no reference":
            return overruler.deny_reference(reference)
        case "split":
            return overruler.split(words)
        case "join":
            return overruler.join()
        case "divide":
            return overruler.divide(words)
        case "join division":
            return overruler.join_division()
    raise InputError("the form names no decision")


def _chosen(read: Reading) -> Span | None:
    """Find the words of the statement or reference that the address picks out."""
    value = request.values.get("name") or request.args.get("value")
    statements = (each.statement for each in read.statements if str(each.statement.value) == value)
    label = request.args.get("label", "")
    references = (each.span for each in read.references if is_same_value(each.reference.label, label))
    return next(((each.start, each.end) for each in statements), None) or next(references, None)


def _candidates(division: DivisionView, search: str, is_reference: bool) -> list[DivisionView]:
    """List what a name may mean, this edition's first. A reference leads only to this edition's articles."""
    found = [other for other in search_divisions(graph(), search, MAX_SEARCHED) if other.key != division.key]
    if is_reference:
        own = (other for other in found if other.edition == division.edition and other.key.entry != division.key.entry)
        found = list({other.key.entry: other for other in sorted(own, key=lambda other: -other.key.number)}.values())
    return sorted(found, key=lambda other: other.edition != division.edition)[:MAX_DIVISIONS]
