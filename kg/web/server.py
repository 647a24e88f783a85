"""Listen, and hand requests to the application."""

import logging
import socket
from concurrent.futures import Future, wait
from contextlib import closing
from pathlib import Path
from typing import Any

import waitress

from ingest.errors import InputError
from ingest.progress import working
from kg.web.app import MAX_REQUEST_BYTES, create_app
from kg.web.pages.overview import submit_charts
from kg.web.site import ServerSettings, Site
from kg.web.summaries import damage_counts
from kg.web.workers import MAX_ADMITTED

PAGE_THREADS = 8
"""This many threads are left for pages, however many queries run or wait."""

log = logging.getLogger(__name__)


def serve(folder: Path, port: int, settings: ServerSettings) -> None:
    """Print the address once the overview is ready, and serve until interrupted."""
    with closing(Site(folder, settings)) as site, _listen(settings.host, port) as listener:
        counting = _begin_counting(site)
        app = create_app(site)
        with working("Working out the overview, once for this build"):
            wait(counting)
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


def _begin_counting(site: Site) -> list[Future[Any]]:
    graph = site.reloader.get()
    charts = submit_charts(site, graph, graph.editions.values())
    return [*charts.values(), site.answers.submit(graph, damage_counts)]


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        hint = "try another --port or --host"
        raise InputError(f"cannot listen on {host}, port {port}: {error.strerror}; {hint}") from error
