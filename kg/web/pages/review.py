"""Review: one doubtful link at a time, and the decisions taken so far."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from align.records import Candidate
from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.tables.corrections import Correction, remove_correction
from ingest.tables.sssom import target_curie
from kg.graph import correcting
from kg.graph.lookup.articles import DivisionView, read_division
from kg.web.amending import amend_division
from kg.web.guards import check_form, matches, review_access
from kg.web.site import decisions, graph, site
from kg.web.urls import review_href

CANDIDATES = 9
"""One for each digit."""
BATCH = 100

pages = Blueprint("review", __name__, url_prefix="/review")


@pages.before_request
def admit() -> ResponseReturnValue | None:
    if request.method == "POST":
        check_form()
    if (access := review_access()) == "open" or (access == "locked" and request.endpoint == "review.unlock"):
        return None
    return render_template("locked.html", access=access), 403


@pages.errorhandler(OSError)
def not_saved(error: OSError) -> ResponseReturnValue:
    message = f"Nothing was saved: {graph().corrections} cannot be written ({error.strerror})."
    return render_template("failure.html", status=500, message=message), 500


@pages.post("/unlock")
def unlock() -> ResponseReturnValue:
    if not matches(request.form.get("token", ""), site().settings.token):
        return render_template("locked.html", access="locked", refused=True), 403
    session["reviewer"] = True
    return redirect(url_for(".show"), 303)


@pages.get("")
def show() -> str:
    """The division that the address names, or else the first undecided one from `place` on in the queue."""
    division: DivisionView | None
    place = request.args.get("place", type=int)
    if "entry" in request.args:
        division = _division(request.args)
    else:
        place, division = next(_undecided(min(max(place or 0, 0), graph().notes.count_doubtful())), (None, None))
    link = decision.link if division and (decision := graph().notes.link(division.key)) else None
    return render_template(
        "review.html",
        division=division,
        link=link,
        choices=_choices(division),
        place=place,
        doubtful=graph().notes.count_doubtful(),
        last=site().journal.steps.get(request.args.get("last", "")),
    )


@pages.post("/decide")
def decide() -> ResponseReturnValue:
    division = _division(request.form)
    if division.article.headword != request.form.get("headword"):
        abort(409, "Nothing was saved: a new build has given this id to another article. Load the page again.")
    place = request.form.get("place", type=int)
    step = site().journal.decide(graph().corrections, _correction(division), request.form.get("last", ""), place)
    if place is None:
        return redirect(review_href(division.key, last=step), 303)
    return redirect(url_for(".show", place=place + 1, last=step), 303)


@pages.post("/undo")
def undo() -> ResponseReturnValue:
    step = site().journal.undo(graph().corrections, request.form["last"])
    return redirect(review_href(step.correction.subject.key, last=step.previous, place=step.place, undone=1), 303)


@pages.get("/decisions")
def listing() -> str:
    return render_template("decisions.html")


@pages.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    correction = next((each for each in decisions().all if repr(each) == request.form["decision"]), None)
    if not correction:
        abort(409, "Nothing was taken back: the file has changed. Load the page again.")
    remove_correction(graph().corrections, correction)
    return redirect(url_for(".listing"), 303)


def _division(values: Mapping[str, str]) -> DivisionView:
    number = values.get("number", "1")
    key = DivisionKey(values["edition"], values["entry"], int(number) if number.isdecimal() and len(number) < 9 else 0)
    return read_division(graph(), key) or abort(404, "The graph has no such article.")


def _undecided(start: int) -> Iterator[tuple[int | None, DivisionView | None]]:
    taken = decisions()
    for offset in count(start, BATCH):
        if not (batch := graph().notes.doubtful(BATCH, offset)):
            return
        for place, decision in enumerate(batch, offset):
            if not taken.on(key := decision.link.division):
                yield place, read_division(graph(), key)


def _choices(division: DivisionView | None) -> dict[str, Candidate]:
    """The candidates, under names that outlast a build. A target that came from a counterpart is among them."""
    if not division or not (decision := graph().notes.link(division.key)):
        return {}
    link = decision.link
    rated = list(link.candidates[:CANDIDATES])
    if link.target and all(each.target != link.target for each in rated):
        rated.insert(0, Candidate(link.target, link.confidence))
    return {target_curie(each.target): each for each in rated[:CANDIDATES]}


def _correction(division: DivisionView) -> Correction:
    match choice := request.form.get("choice", ""):
        case "none":
            return correcting.relink(division, None)
        case "wrong":
            return correcting.judge(amend_division(graph(), division, decisions()), right=False)
        case "same" | "different":
            other = correcting.find_division(graph(), _filled("article", "the other article"))
            return correcting.relate(division, other, same=choice == "same")
        case "other":
            return correcting.relink(division, _filled("to", "a Wikipedia title, its address or a Wikidata id"))
    if choice not in (choices := _choices(division)):
        abort(409, "Nothing was saved: that is not one of the article's candidates. Load the page again.")
    return replace(correcting.relink(division, choice), target=choices[choice].target)


def _filled(field: str, wanted: str) -> str:
    if not (text := " ".join(request.form.get(field, "").split())):
        raise InputError(f"nothing was saved: give {wanted}")
    return text
