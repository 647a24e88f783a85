"""Who is reviewing: the token, where one is needed, and a name that is asked for once."""

from datetime import timedelta

from flask import Blueprint, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from ingest.errors import InputError
from kg.graph.correcting.recording import author_name
from kg.web.guards import NAME_COOKIE, check_form, is_https, matches, review_access, reviewer
from kg.web.site import site

NAME_LIFETIME = timedelta(days=365)
DESTINATIONS = ("/review?", "/review/audit", "/review/decisions", "/review/reading?")

pages = Blueprint("admission", __name__, url_prefix="/review")


def _ask_for_admission(destination: str, problem: str = "") -> ResponseReturnValue:
    access = review_access()
    status = 200 if access == "open" and request.method == "GET" else 403
    return render_template("locked.html", access=access, destination=destination, problem=problem), status


def admit_reviewer(way_back: str) -> ResponseReturnValue | None:
    """Let a reviewer's request pass, and ask anyone else who they are. After a form, they go on to `way_back`."""
    if review_access() != "open" or not reviewer():
        if request.method == "GET":
            return _ask_for_admission(request.full_path)
        return _ask_for_admission(way_back, "Nothing was saved.")
    if request.method == "POST":
        check_form()
    return None


@pages.get("/name")
def rename() -> ResponseReturnValue:
    return _ask_for_admission(url_for("review.show"))


@pages.post("/unlock")
def unlock() -> ResponseReturnValue:
    """Take the token and the name, and go on to the page that was asked for."""
    check_form()
    destination = request.form.get("destination", "")
    if not destination.startswith(DESTINATIONS) or not destination.isprintable():
        destination = url_for("review.show")
    if review_access() != "open":
        if not matches(request.form.get("token", ""), site().settings.token):
            return _ask_for_admission(destination, "That is not the token.")
        session["admitted"] = True
    try:
        name = author_name(request.form.get("name") or reviewer())
    except InputError as error:
        return _ask_for_admission(destination, str(error))
    response = make_response(redirect(destination, 303))
    response.set_cookie(NAME_COOKIE, name, NAME_LIFETIME, secure=is_https(), httponly=True, samesite="Lax")
    return response
