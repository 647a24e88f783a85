"""Who may read, who may decide, and what a page may load."""

import socket
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request, session
from flask.sessions import SecureCookieSessionInterface

from ingest.errors import InputError
from kg.graph.correcting.recording import author_name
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
NAME_COOKIE = "encyclograph-reviewer"


class Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return is_https()


def is_https() -> bool:
    """Tell whether the browser that posts a form speaks HTTPS, which this server sees only as a proxy's HTTP."""
    return (request.origin or "").startswith("https://")


def reviewer() -> str:
    """Read the name that this browser has given, if any. It is taken on trust."""
    with suppress(InputError):
        return author_name(request.cookies.get(NAME_COOKIE, ""))
    return ""


def check_host() -> None:
    """Refuse unknown host names, since another site can point its own name at this address (DNS rebinding)."""
    name, settings = urlsplit(f"//{request.host}").hostname or "", site().settings
    with suppress(ValueError):
        ip_address(name)
        return
    if name not in map(str.lower, ("localhost", socket.gethostname(), settings.host, *settings.allowed_hosts)):
        abort(400, f"This server does not go by the name {name!r}. If it should, start it with --allow-host.")


def add_headers(response: Response) -> Response:
    for name, value in (HEADERS | {"Cache-Control": "no-cache"}).items():
        response.headers.setdefault(name, value)
    return response


def review_access() -> Literal["open", "locked", "off"]:
    settings = site().settings
    if settings.token:
        return "open" if session.get("admitted") else "locked"
    return "open" if settings.is_private and not any(name in request.headers for name in PROXY_HEADERS) else "off"


def check_form() -> None:
    """Refuse a form that is not from one of this server's own pages."""
    if fetched_from := request.headers.get("Sec-Fetch-Site"):
        is_own = fetched_from == "same-origin"
    else:
        is_own = not request.origin or request.origin.partition("://")[2] == request.host
    if not is_own:
        abort(403, "another site's page cannot decide here")
    if not matches(request.form.get("form_key", ""), site().form_key):
        abort(403, "the server was restarted since this form was shown. Please try again")


def matches(given: str, secret: str) -> bool:
    return bool(secret) and compare_digest(given.encode(), secret.encode())
