"""Listen, and hand requests to the application."""

import logging
import socket
from contextlib import closing
from pathlib import Path

import waitress

from ingest.errors import InputError
from kg.web.app import MAX_REQUEST_BYTES, create_app
from kg.web.site import ServerSettings, Site
from kg.web.workers import MAX_ADMITTED

PAGE_THREADS = 8
"""This many threads are left for pages, however many queries run or wait."""

log = logging.getLogger(__name__)


def serve(folder: Path, port: int, settings: ServerSettings) -> None:
    """Print the address, and serve until interrupted."""
    with closing(Site(folder, settings)) as site, _listen(settings.host, port) as listener:
        app = create_app(site)
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        print(f"http://{host}:{listener.getsockname()[1]}/", flush=True)
        log.info("Serving %s; Ctrl+C ends it. SPARQL queries are stopped after %d s.", folder, settings.query_seconds)
        if not settings.is_private and not settings.token:
            log.warning("Others can reach this address, so review is off. Set KG_REVIEW_TOKEN to turn it on.")
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        waitress.serve(
            app,
            sockets=[listener],
            threads=MAX_ADMITTED + PAGE_THREADS,
            max_request_body_size=MAX_REQUEST_BYTES,
            # Reading ahead is how waitress notices that a client has gone.
            channel_request_lookahead=1,
            # The guards distrust a request that came through a proxy, so they must see that it did.
            clear_untrusted_proxy_headers=False,
            ident="Encyclograph",
        )


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        hint = "try another --port or --host"
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}; {hint}") from error
