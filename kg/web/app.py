"""The application: its pages, its guards, and how it reports a failure."""

import secrets
from collections.abc import Callable
from datetime import datetime
from importlib.resources import files
from typing import get_args

from flask import Flask, Response, render_template, request, send_from_directory
from werkzeug.exceptions import HTTPException

from align.records import Kind
from ingest.errors import InputError
from ingest.tables.sssom import target_curie
from kg.graph.iris import normal_form
from kg.graph.lookup.reasons import reasons_for
from kg.web import amending, choices, filters, guards, urls, wikis
from kg.web.pages import admission, atlas, audit, overview, questions, reconciliation, resources, review, search, sparql
from kg.web.protocol import status_of
from kg.web.site import Site, decisions, graph, is_one_series, ledger
from kg.web.statements import statement_table

MAX_REQUEST_BYTES = 1 << 20
FONT_CACHE_SECONDS = 30 * 24 * 3600
TEMPLATE_FUNCTIONS: tuple[Callable[..., object], ...] = (
    *(graph, decisions, ledger, is_one_series, normal_form, reasons_for),
    *(guards.review_access, guards.reviewer, amending.amend_division, amending.current_link, choices.lead_of),
    *(urls.href, urls.current_url, urls.article_href, urls.review_href, wikis.wikipedia_href, wikis.wiki_name),
)


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.extensions["site"] = site
    app.config.update(
        SECRET_KEY=secrets.token_bytes(),
        # Browsers share cookies between the ports of a host, so two servers need two names.
        SESSION_COOKIE_NAME=f"encyclograph-{secrets.token_hex(4)}",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
    )
    app.session_interface = guards.Sessions()
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    for function in TEMPLATE_FUNCTIONS:
        app.add_template_global(function)
    for template_filter in filters.FILTERS:
        app.add_template_filter(template_filter)
    app.add_template_filter(target_curie, "curie")
    app.add_template_filter(moment)
    app.jinja_env.globals.update(site=site, kinds=get_args(Kind), statement_table=statement_table)

    app.before_request(guards.check_host)
    app.after_request(guards.add_headers)
    for page in (search, overview, atlas, questions, admission, review, audit, sparql, reconciliation, resources):
        app.register_blueprint(page.pages)
    app.add_url_rule("/fonts/<any(serif, sans):family>/<name>", view_func=font)
    for kind in (InputError, HTTPException):
        app.register_error_handler(kind, failure)
    return app


def moment(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M %Z}"


def font(family: str, name: str) -> Response:
    return send_from_directory(str(files(f"font_source_{family}_pro") / "files"), name, max_age=FONT_CACHE_SECONDS)


def failure(error: InputError | HTTPException) -> Response:
    """Send a page for a browser, and one line for a program."""
    if isinstance(error, HTTPException):
        status, message, headers = error.code or 500, filters.sentence(error.description or ""), error.get_headers()
    else:
        status, message, headers = status_of(error), filters.sentence(str(error)), []
    if "text/html" in request.accept_mimetypes.values():
        return Response(render_template("failure.html", status=status, message=message), status, headers, "text/html")
    return Response(f"{message}\n", status, headers, "text/plain")
