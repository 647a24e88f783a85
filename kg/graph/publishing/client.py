"""Speaks the Graph Store Protocol and SPARQL Update to an outside store."""

import logging
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import requests
from requests.auth import HTTPBasicAuth, HTTPDigestAuth

from ingest.errors import InputError
from kg.graph.publishing.destination import Destination

N_TRIPLES = "application/n-triples"
CONNECT_SECONDS = 10
REPLY_SECONDS = 1800

log = logging.getLogger(__name__)


class StoreClient:
    def __init__(self, destination: Destination) -> None:
        self.destination = destination
        self._session = requests.Session()
        self._digest = None
        if token := os.environ.get("KG_STORE_TOKEN", "").strip():
            self._session.headers["Authorization"] = f"Bearer {token}"
        elif user := os.environ.get("KG_STORE_USER"):
            password = os.environ.get("KG_STORE_PASSWORD", "")
            self._digest = HTTPDigestAuth(user, password)
            basic = HTTPBasicAuth(user.encode(), password.encode())
            self._session.auth = self._digest if destination.dialect.wants_digest else basic

    def close(self) -> None:
        self._session.close()

    def is_empty(self, graph: str | None) -> bool:
        """Read a graph up to its first triple. Virtuoso answers with a comment if there is none."""
        options = {"params": {"graph": graph} if graph else "default", "headers": {"Accept": N_TRIPLES}}
        with self._request("GET", self.destination.store, may_be_missing=True, stream=True, **options) as reply:
            lines = (line.strip() for line in reply.iter_lines()) if reply.ok else ()
            return not any(line and not line.startswith(b"#") for line in lines)

    def has_solution(self, pattern: str) -> bool:
        """Tell whether a pattern matches. It is asked as an update, so that no third address is needed."""
        with self.temporary_graph() as probe:
            note = f"GRAPH <{probe}> {{ <{probe}> <{probe}> ?s }}"
            self.update(f"INSERT {{ {note} }} WHERE {{ {{ SELECT ?s WHERE {{ {pattern} }} LIMIT 1 }} }}")
            return not self.is_empty(probe)

    def upload(self, graph: str, chunks: Iterable[bytes]) -> int:
        """Add the triples to a graph, and count them."""
        count = 0
        for chunk in chunks:
            headers = {"Content-Type": N_TRIPLES}
            self._request("POST", self.destination.store, params={"graph": graph}, data=chunk, headers=headers)
            count += chunk.count(b"\n")
        return count

    def update(self, update: str) -> None:
        headers = {"Content-Type": "application/sparql-update"}
        self._request("POST", self.destination.update, data=update.encode(), headers=headers)

    @contextmanager
    def temporary_graph(self) -> Iterator[str]:
        name = uuid.uuid4().urn
        # Find out now, not after an upload, whether updates are taken.
        self.update(drop := f"DROP SILENT GRAPH <{name}>")
        try:
            yield name
        finally:
            try:
                self.update(drop)
            except InputError:
                log.warning("The store may still hold a temporary graph; remove it with DROP GRAPH <%s>", name)

    def _request(self, method: str, url: str, may_be_missing: bool = False, **options: Any) -> requests.Response:
        """Send a request. A redirect is a failure: following it would turn an upload into a GET that succeeds."""
        timeout = CONNECT_SECONDS, REPLY_SECONDS
        try:
            reply = self._session.request(method, url, timeout=timeout, allow_redirects=False, **options)
        except requests.RequestException as error:
            raise InputError(f"{url} gave no answer ({type(error).__name__})") from error
        if reply.status_code < 300 or (may_be_missing and reply.status_code == 404):
            return reply
        is_challenged = reply.status_code == 401 and "digest" in reply.headers.get("WWW-Authenticate", "").lower()
        if is_challenged and self._digest and self._session.auth is not self._digest:
            self._session.auth = self._digest
            return self._request(method, url, may_be_missing, **options)
        hints = {
            401: "set or check KG_STORE_USER and KG_STORE_PASSWORD, or KG_STORE_TOKEN",
            404: "check the address; the SPARQL Update endpoint is set with --update",
        }
        detail = hints.get(reply.status_code) or reply.headers.get("Location") or " ".join(reply.text.split())[:200]
        raise InputError(f"{url} answered {reply.status_code} {reply.reason}: {detail}")
