"""Lets the pages of OpenRefine, and of no other site, read the reconciliation service (CORS)."""

import re

from flask import Response, request

from ingest.errors import InputError
from kg.web.guards import HEADERS
from kg.web.site import site

OPENREFINE = ("http://127.0.0.1:3333", "http://localhost:3333")
"""As it is installed, OpenRefine serves its pages here, on the user's own machine."""


def read_origin(text: str) -> str:
    """Write an origin as browsers do."""
    if not (parts := re.fullmatch(r"(https?)://([a-z0-9.-]+)(:[0-9]+)?/?", text.lower())):
        raise InputError(f"{text!r} is not one site's address, such as http://127.0.0.1:3334")
    scheme, host, port = parts.groups("")
    return f"{scheme}://{host}{'' if (scheme, port) in (('http', ':80'), ('https', ':443')) else port}"


def admit_origins(response: Response) -> Response:
    origins = site().settings.allowed_origins or OPENREFINE
    response.vary.add("Origin")
    if request.origin in origins:
        response.access_control_allow_origin = request.origin
    framing = f"frame-ancestors {' '.join(origins)}"
    policy = HEADERS["Content-Security-Policy"].replace("frame-ancestors 'none'", framing)
    response.headers["Content-Security-Policy"] = policy
    return response
