"""Load a graph into an outside store.

The Graph Store Protocol has no transaction that spans requests. So the chunks go into a graph of their own,
and one SPARQL update puts that in the target's place.
"""

import logging
import os
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urljoin, urlsplit

import requests
from pyoxigraph import NamedNode

from ingest.errors import InputError
from ingest.progress import track
from kg.graph.vocabulary import KG

N_TRIPLES = "application/n-triples"
CONNECT_SECONDS = 10
REPLY_SECONDS = 1800
SAMPLE_BYTES = 1 << 20

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Destination:
    store: str
    update: str
    graph: str | None
    """None is the default graph."""

    @classmethod
    def at(cls, url: str, update: str | None = None, graph: str | None = None) -> "Destination":
        """Read the user's URLs. Oxigraph and Fuseki keep `update` beside their graph store."""
        try:
            for address in map(urlsplit, filter(None, [url, update])):
                if address.username:
                    raise InputError("give credentials in KG_STORE_USER and KG_STORE_PASSWORD, not in the address")
                if address.scheme not in ("http", "https") or not address.hostname:
                    raise InputError(f"{address.geturl()} is not an address such as http://localhost:7878/store")
            store, _, options = url.partition("?")
            graph = graph or parse_qs(options).get("graph", [""])[0]
            return cls(store, update or urljoin(store.rstrip("/"), "update"), NamedNode(graph).value if graph else None)
        except ValueError as error:
            raise InputError(f"the store's address or the graph's name is not an IRI ({error})") from error


def publish(chunks: Iterable[bytes], destination: Destination, replace: bool = False) -> int:
    """Return the number of triples. Data other than an Encyclograph graph is overwritten only if `replace`."""
    draft, count = uuid.uuid4().urn, 0
    target = f"GRAPH <{destination.graph}>" if destination.graph else "DEFAULT"
    with _session() as session:
        if not replace and _holds_other_data(session, destination):
            raise InputError(
                f"{destination.store} holds other data there; name another graph with --graph, or allow --replace"
            )
        # Find out now, not after the upload, whether updates are taken.
        _update(session, destination, f"DROP SILENT GRAPH <{draft}>")
        try:
            for chunk in track(chunks, "Uploading"):
                headers = {"Content-Type": N_TRIPLES}
                _request(session, "POST", destination.store, params={"graph": draft}, data=chunk, headers=headers)
                count += chunk.count(b"\n")
            _update(session, destination, f"MOVE GRAPH <{draft}> TO {target}")
        except BaseException:
            _discard(session, destination, draft)
            raise
    return count


def _session() -> requests.Session:
    session = requests.Session()
    if token := os.environ.get("KG_STORE_TOKEN", "").strip():
        session.headers["Authorization"] = f"Bearer {token}"
    elif user := os.environ.get("KG_STORE_USER"):
        session.auth = requests.auth.HTTPBasicAuth(user.encode(), os.environ.get("KG_STORE_PASSWORD", "").encode())
    return session


def _holds_other_data(session: requests.Session, destination: Destination) -> bool:
    target = {"graph": destination.graph} if destination.graph else "default"
    options = {"params": target, "headers": {"Accept": N_TRIPLES}, "stream": True}
    with _request(session, "GET", destination.store, may_be_missing=True, **options) as reply:
        sample = reply.raw.read(SAMPLE_BYTES, decode_content=True)
        return reply.ok and bool(sample.strip()) and KG.encode() not in sample


def _update(session: requests.Session, destination: Destination, update: str) -> None:
    headers = {"Content-Type": "application/sparql-update"}
    _request(session, "POST", destination.update, data=update.encode(), headers=headers)


def _discard(session: requests.Session, destination: Destination, draft: str) -> None:
    try:
        _update(session, destination, f"DROP SILENT GRAPH <{draft}>")
    except InputError:
        log.warning("The store may still hold the unfinished upload; remove it with DROP GRAPH <%s>", draft)


def _request(
    session: requests.Session, method: str, url: str, may_be_missing: bool = False, **options: Any
) -> requests.Response:
    """Send a request. A redirect is a failure: following it would turn an upload into a GET that succeeds."""
    try:
        reply = session.request(method, url, timeout=(CONNECT_SECONDS, REPLY_SECONDS), allow_redirects=False, **options)
    except requests.RequestException as error:
        raise InputError(f"{url} gave no answer ({type(error).__name__})") from error
    if reply.status_code < 300 or (may_be_missing and reply.status_code == 404):
        return reply
    hints = {
        401: "set KG_STORE_USER and KG_STORE_PASSWORD, or KG_STORE_TOKEN",
        404: "check the address; the SPARQL Update endpoint is set with --update",
    }
    detail = hints.get(reply.status_code) or reply.headers.get("Location") or " ".join(reply.text.split())[:200]
    raise InputError(f"{url} answered {reply.status_code} {reply.reason}: {detail}")
