"""What one running workbench holds, and how a request gets at it."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import TypeVar

from flask import current_app, g, request

from ingest.errors import InputError
from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.lookup.decisions import Decisions, Ledger
from kg.web.cache import AnswerCache
from kg.web.decisions import DecisionReloader
from kg.web.queue import ReviewQueue
from kg.web.reloading import GraphReloader
from kg.web.workers import Limits, WorkerPool

T = TypeVar("T")

QUERY_GIGABYTES = 2


@dataclass(frozen=True, slots=True)
class ServerSettings:
    host: str = "127.0.0.1"
    allowed_hosts: tuple[str, ...] = ()
    token: str = ""
    query_seconds: int = 30
    allowed_origins: tuple[str, ...] = ()
    """These sites' pages may read the reconciliation service, in place of those of a local OpenRefine."""

    @property
    def is_private(self) -> bool:
        """Tell whether only this machine can reach it."""
        with suppress(ValueError):
            return ip_address(self.host).is_loopback and not self.allowed_hosts
        return self.host == "localhost" and not self.allowed_hosts


class Site:
    def __init__(self, folder: Path, settings: ServerSettings) -> None:
        self.settings = settings
        self.reloader = GraphReloader(folder)
        self.workers = WorkerPool(folder, Limits(settings.query_seconds, QUERY_GIGABYTES))
        self.answers = AnswerCache(folder)
        self.decisions = DecisionReloader()
        self.queue = ReviewQueue()
        self.form_key = secrets.token_urlsafe()
        """It is in every form that changes something. Another site's page cannot read it."""

    def close(self) -> None:
        self.workers.close()
        self.answers.close()


def site() -> Site:
    return current_app.extensions["site"]  # type: ignore[no-any-return]


def graph() -> Graph:
    """The graph stays the same throughout a request, even if a build ends meanwhile."""
    if "graph" not in g:
        g.graph = site().reloader.get()
    return g.graph  # type: ignore[no-any-return]


def ledger() -> Ledger:
    return site().decisions.ledger(graph())


def decisions() -> Decisions:
    """These too stay the same throughout a request."""
    if "decisions" not in g:
        g.decisions = site().decisions.get(graph())
    return g.decisions  # type: ignore[no-any-return]


def run_in_worker(function: Callable[..., T], *arguments: object) -> T:
    """Call `function(graph, *arguments)` within the limits, and only for as long as the client waits."""
    is_cancelled = request.environ.get("waitress.client_disconnected", bool)
    return site().workers.run(function, *arguments, is_cancelled=is_cancelled)


def is_one_series(editions: Collection[Edition]) -> bool:
    """Tell whether editions are of one series. If not, a difference of genre may be read as a change in time."""
    series = {edition.series for edition in editions}
    return len(editions) < 2 or (len(series) == 1 and None not in series)


def chosen_editions() -> list[Edition]:
    """List the editions of the series that the request names, or else all."""
    series = request.args.get("series")
    editions = [edition for edition in graph().editions.values() if not series or edition.series == series]
    if series and not editions:
        raise InputError(f"the graph has no series {series!r}")
    return editions
