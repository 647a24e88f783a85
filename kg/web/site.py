"""What one running workbench holds, and how a request gets at it."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import TypeVar

from flask import current_app, g, request

from kg.graph.graph import Graph
from kg.graph.store.folder import GRAPH
from kg.web.answers import Answers
from kg.web.decisions import Decisions, Journal
from kg.web.latest import Latest, version
from kg.web.workers import Limits, Workers

T = TypeVar("T")

QUERY_GIGABYTES = 2


@dataclass(frozen=True, slots=True)
class ServerSettings:
    host: str = "127.0.0.1"
    names: tuple[str, ...] = ()
    """Further host names under which it is reached."""
    token: str = ""
    seconds: int = 30

    @property
    def is_private(self) -> bool:
        """Whether only this machine can reach it."""
        with suppress(ValueError):
            return ip_address(self.host).is_loopback and not self.names
        return self.host == "localhost" and not self.names


class Site:
    def __init__(self, folder: Path, settings: ServerSettings) -> None:
        self.settings = settings
        self.latest = Latest(folder)
        self.workers = Workers(folder, Limits(settings.seconds, QUERY_GIGABYTES))
        self.answers = Answers(folder)
        self.journal = Journal()
        self.form_key = secrets.token_urlsafe()
        """In every form that changes something. Another site's page cannot read it."""

    def close(self) -> None:
        self.workers.close()
        self.answers.close()


def site() -> Site:
    return current_app.extensions["site"]  # type: ignore[no-any-return]


def graph() -> Graph:
    """The same throughout a request, even if a build ends meanwhile."""
    if "graph" not in g:
        g.graph = site().latest.get()
    return g.graph  # type: ignore[no-any-return]


def decisions() -> Decisions:
    return site().journal.read(graph().corrections)


def is_behind() -> bool:
    """Whether decisions were taken after the build."""
    decided, built = version(graph().corrections), version(GRAPH.stamp(graph().folder))
    return bool(decided and built and decided > built)


def run(job: Callable[[Graph], T]) -> T:
    """In a worker, within the limits, and only for as long as the client waits."""
    return site().workers.run(job, request.environ.get("waitress.client_disconnected", bool))
