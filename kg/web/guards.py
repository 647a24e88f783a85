"""Who may read, who may decide, and what a page may load."""

import socket
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from flask import Response, abort, request, session

from kg.web.site import site

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")


def check_host() -> None:
    """Refuse unknown host names, since another site can point its own name at this address (DNS rebinding)."""
    name, settings = urlsplit(f"//{request.host}").hostname or "", site().settings
    with suppress(ValueError):
        ip_address(name)
        return
    if name not in map(str.lower, ("localhost", socket.gethostname(), settings.host, *settings.allowed_hosts)):
        abort(400, f"This server does not go by the name {name!r}. If it should, start it with --allow-host.")


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-cache")
    return response


def review_access() -> Literal["open", "locked", "off"]:
    settings = site().settings
    if settings.token:
        return "open" if session.get("reviewer") else "locked"
    return "open" if settings.is_private and not any(name in request.headers for name in PROXY_HEADERS) else "off"


def check_form() -> None:
    """Refuse a form that is not from one of this server's own pages."""
    if fetched_from := request.headers.get("Sec-Fetch-Site"):
        is_own = fetched_from == "same-origin"
    else:
        is_own = not request.origin or request.origin.partition("://")[2] == request.host
    if not is_own:
        abort(403, "Nothing was saved: another site's page cannot decide here.")
    if not matches(request.form.get("form_key", ""), site().form_key):
        abort(403, "Nothing was saved: the form is not from this run of the server. Load the page again.")


def matches(given: str, secret: str) -> bool:
    return bool(secret) and compare_digest(given.encode(), secret.encode())
