"""Review: one doubtful link at a time, and the decisions taken so far."""

from typing import Any, cast, get_args

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ingest.errors import InputError
from ingest.records import Target
from ingest.tables.corrections import SETTLING, Correction
from ingest.tables.sssom import target_curie
from kg.graph.correcting import recording
from kg.graph.correcting.divisions import search_divisions
from kg.graph.correcting.targets import language_of, resolve_target
from kg.graph.correcting.wording import said_of_text
from kg.graph.lookup.articles import DivisionView, read_division
from kg.web.amending import current_link, rulings_on_text
from kg.web.choices import candidates, find_pages
from kg.web.guards import reviewer
from kg.web.pages.admission import admit_reviewer
from kg.web.pages.overruling import overrule, reading, reading_form, reading_href
from kg.web.refusals import status_and_cause
from kg.web.site import decisions, graph, ledger, site
from kg.web.subjects import (
    MAX_DIVISIONS,
    MAX_SEARCH_CHARACTERS,
    requested_division,
    requested_key,
    requested_step,
    text_check,
)
from kg.web.urls import review_href

ROWS_A_PAGE = 200

pages = Blueprint("review", __name__, url_prefix="/review")
pages.add_url_rule("/reading", view_func=reading)
pages.add_url_rule("/overrule", view_func=overrule, methods=["POST"])
pages.add_app_template_global(text_check)
pages.add_app_template_global(said_of_text)
pages.add_app_template_global(rulings_on_text)


@pages.before_request
def admit() -> ResponseReturnValue | None:
    href = reading_href if request.endpoint == "review.overrule" else review_href
    if refusal := admit_reviewer(href(requested_key()) if "entry" in request.form else url_for(".show")):
        return refusal
    if request.method == "POST" and request.endpoint != "review.skip" and decisions().problem:
        raise InputError("the corrections cannot be read")
    return None


@pages.errorhandler(InputError)
@pages.errorhandler(HTTPException)
@pages.errorhandler(OSError)
def refuse(error: InputError | HTTPException | OSError) -> ResponseReturnValue:
    """Show the form again as it was filled in, with the cause above it."""
    status, cause = status_and_cause(error, "the corrections file cannot be written")
    if request.method == "GET" or status == 413:
        return render_template("failure.html", status=status, message=cause), status
    problem = f"Nothing was saved: {cause}"
    if request.endpoint == "review.withdraw":
        return _listing(problem), status
    division = read_division(graph(), requested_key()) if "entry" in request.form else None
    if division and request.endpoint == "review.overrule":
        return reading_form(division, problem), status
    return (_form(division, problem=problem) if division else _next_in_queue(problem)), status


@pages.get("")
def show() -> str:
    """Show the division that the address names, or else the next one in the queue."""
    return _form(requested_division()) if "entry" in request.args else _next_in_queue()


@pages.post("/decide")
def decide() -> ResponseReturnValue:
    division, choice = requested_division(), request.form.get("choice", "")
    if choice not in ("same", "different"):
        return _save(division, [_on_link(division, choice)])
    other = requested_division("other_")
    corrections = [recording.relate(ledger(), division.key, other.key, same=choice == "same")]
    if choice == "different" and (shared := recording.shared_target(decisions(), division.key, other.key)):
        if (keeper := request.form.get("keeper")) not in get_args(recording.Keeper):
            return _form(division, parting=(other, shared))
        corrections += recording.keep_link(ledger(), division.key, other.key, shared, cast(recording.Keeper, keeper))
    return _save(division, corrections)


@pages.post("/skip")
def skip() -> ResponseReturnValue:
    if "entry" in request.form:
        site().queue.skip(reviewer(), requested_key())
    else:
        site().queue.start_over(reviewer())
    return redirect(url_for(".show", last=request.form.get("last") or None), 303)


@pages.post("/undo")
def undo() -> ResponseReturnValue:
    """Take back a step of the reviewer's own, and offer the one before it."""
    if not (rows := recording.last_step(decisions(), reviewer(), request.form["last"])):
        raise InputError("that step is not yours, or was taken back already")
    placed = next(ruling.placed for ruling in decisions().rulings if ruling.row is rows[0])
    recording.withdraw(ledger(), rows, reviewer())
    before = recording.last_step(site().decisions.get(graph()), reviewer())
    last, in_queue = before[0].id if before else None, request.form.get("queue") or None
    if placed and placed.overruling:
        return redirect(reading_href(placed.division, last=last, undone=1), 303)
    subject = placed.subject.key._asdict() if placed else {}
    return redirect(url_for(".show", **subject, last=last, undone=1, queue=in_queue), 303)


@pages.get("/decisions")
def listing() -> str:
    return _listing()


@pages.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    wanted = request.form.get("restore") or request.form["decision"]
    if not (rows := [ruling.row for ruling in decisions().rulings if ruling.row.id == wanted]):
        abort(409, "the file has changed, and no longer has that decision")
    recording.withdraw(ledger(), rows, None if "restore" in request.form else reviewer())
    return redirect(url_for(".listing", show=request.form.get("show") or None), 303)


def _next_in_queue(problem: str = "") -> str:
    key = site().queue.take_next(reviewer(), graph().notes.queue, decisions().settled)
    return _form(read_division(graph(), key) if key else None, problem=problem, in_queue=True)


def _form(division: DivisionView | None, **shown: Any) -> str:
    page, article = (request.values.get(name, "").strip()[:MAX_SEARCH_CHARACTERS] for name in ("page", "article"))
    if division:
        link = current_link(division.key)
        found = find_pages(page, language_of(division)) if page else None
        shown |= {"link": link, "found": found, "choices": found.choices if found else candidates(link)}
        shown["colleague"] = site().queue.take(reviewer(), division.key)
        if article:
            others = search_divisions(graph(), article, MAX_DIVISIONS + 1)
            shown["others"] = [other for other in others if other.key != division.key][:MAX_DIVISIONS]
    return render_template(
        "review.html",
        **{"in_queue": bool(request.values.get("queue")), **shown},
        division=division,
        page=page,
        article=article,
        last=requested_step(),
    )


def _listing(problem: str = "") -> str:
    newest_first = decisions().rulings[::-1]
    lists = {
        "all": newest_first,
        "conflicts": [ruling for ruling in newest_first if ruling.is_conflict],
        "not applied": [ruling for ruling in newest_first if ruling.outcome in ("refused", "contradicted")],
        "mine": [ruling for ruling in newest_first if ruling.row.author == reviewer()],
    }
    chosen = name if (name := request.values.get("show", "")) in lists else "all"
    start = max(request.args.get("start", 0, type=int), 0)
    end = start + ROWS_A_PAGE
    return render_template("decisions.html", lists=lists, chosen=chosen, start=start, end=end, problem=problem)


def _on_link(division: DivisionView, choice: str) -> Correction:
    link = current_link(division.key)
    target: Target | None = None
    if choice == "wrong":
        if not link or not link.target or target_curie(link.target) != request.form.get("linked"):
            abort(409, "its link has changed since you were shown it")
        return recording.judge(ledger(), division.key, link.target, right=False)
    if choice == "insist":
        target = resolve_target(ledger().pages, request.form.get("page", ""), language_of(division), insist=True).target
    elif choice != "none":
        page = request.form.get("page")
        offered = find_pages(page, language_of(division)).choices if page else candidates(link)
        if not (target := next((each.target for each in offered if each.name == choice), None)):
            abort(409, "that page is no longer among those on offer")
    return recording.relink(ledger(), division.key, target)


def _save(division: DivisionView, corrections: list[Correction]) -> ResponseReturnValue:
    """Go on in the queue only if the link is now settled."""
    saved = recording.record(ledger(), decisions(), corrections, reviewer(), request.form.get("comment", ""))
    is_settled = any(each.decision in SETTLING and each.subject.key == division.key for each in corrections)
    if (in_queue := request.form.get("queue") or None) and is_settled:
        return redirect(url_for(".show", last=saved[0].id), 303)
    return redirect(review_href(division.key, last=saved[0].id, queue=in_queue), 303)
