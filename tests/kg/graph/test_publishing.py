"""Against Oxigraph's server, on loopback."""

import base64
import socket
import subprocess
import sysconfig
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pyoxigraph
import pytest
import requests

from ingest.errors import InputError
from kg.graph.exports import selection
from kg.graph.exports.selection import Selection
from kg.graph.publishing import Destination, publish
from kg.graph.queries.named import named_queries
from kg.graph.queries.results import Result

FOREIGN = "<urn:a> <urn:b> <urn:c> ."


@pytest.fixture(scope="module")
def running():
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with subprocess.Popen([Path(sysconfig.get_path("scripts")) / "oxigraph", "serve", "--bind", address]) as process:
        try:
            for _ in range(200):
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", int(address.partition(":")[2]))):
                        break
                time.sleep(0.05)
            yield f"http://{address}"
        finally:
            process.terminate()


@pytest.fixture
def server(running):
    update(running, "DROP ALL")
    return running


def update(server, text):
    requests.post(f"{server}/update", data={"update": text}, timeout=10).raise_for_status()


def rows(server, sparql):
    accept = {"Accept": "application/sparql-results+json"}
    reply = requests.post(f"{server}/query", data={"query": sparql}, headers=accept, timeout=10)
    return Result.of(pyoxigraph.parse_query_results(reply.content, pyoxigraph.QueryResultsFormat.JSON)).rows


def sizes(server):
    return dict(rows(server, "SELECT ?g (COUNT(*) AS ?n) { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } } GROUP BY ?g"))


@pytest.fixture
def chunks(graph, monkeypatch):
    monkeypatch.setattr(selection, "CHUNK_BYTES", 10_000)
    return list(Selection(graph).chunks())


def test_the_placeholder_base_is_published_only_after_a_yes(graph, server, run_kg):
    refused = run_kg("publish", graph.folder, f"{server}/store")
    assert (refused.returncode, "say --yes" in refused.stderr) == (1, True)


def test_the_named_queries_give_the_same_rows_after_publishing_twice(graph, server, run_kg, chunks):
    count = publish([*chunks, FOREIGN.encode() + b"\n"], Destination.at(f"{server}/store")) - 1
    assert f"Published {count} triples" in run_kg("publish", graph.folder, f"{server}/store?default", "--yes").stdout
    assert len(chunks) > 3
    assert sizes(server) == {None: count}
    for query in named_queries():
        assert rows(server, query.sparql) == graph.query(query.sparql).rows


def test_a_failed_upload_leaves_what_was_there(server, chunks):
    update(server, f"INSERT DATA {{ {FOREIGN} }}")
    with pytest.raises(InputError, match="answered 400"):
        publish([*chunks[:2], b"not triples"], Destination.at(f"{server}/store"), replace=True)
    assert sizes(server) == {None: 1}


def test_other_data_is_overwritten_only_on_request(server, chunks):
    update(server, f"INSERT DATA {{ {FOREIGN} }}")
    with pytest.raises(InputError, match="holds other data"):
        publish(chunks, Destination.at(f"{server}/store"))
    count = publish(chunks, Destination.at(f"{server}/store?graph=urn:lexica"))
    assert sizes(server) == {None: 1, "urn:lexica": count}
    publish(chunks, Destination.at(f"{server}/store"), replace=True)
    assert sizes(server) == {None: count, "urn:lexica": count}


def test_credentials_come_from_the_environment(chunks, monkeypatch):
    seen = []

    class Locked(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append(self.headers["Authorization"])
            self.send_error(401)

    with HTTPServer(("127.0.0.1", 0), Locked) as locked:
        threading.Thread(target=locked.serve_forever, daemon=True).start()
        for variables in ({"KG_STORE_USER": "ada", "KG_STORE_PASSWORD": "pä"}, {"KG_STORE_TOKEN": "t0"}):
            for name, value in variables.items():
                monkeypatch.setenv(name, value)
            with pytest.raises(InputError, match=r"401.*KG_STORE_USER"):
                publish(chunks, Destination.at(f"http://127.0.0.1:{locked.server_port}/store"))
        locked.shutdown()
    assert seen == [f"Basic {base64.b64encode('ada:pä'.encode()).decode()}", "Bearer t0"]


@pytest.mark.parametrize(
    ("url", "graph", "message"),
    [
        ("localhost:7878", None, "not an address"),
        ("http://ada:secret@localhost/store", None, "not in the address"),
        ("http://localhost/store", "a> ; DROP ALL", "not an IRI"),
    ],
)
def test_a_bad_destination_is_refused_without_a_request(url, graph, message):
    with pytest.raises(InputError, match=message):
        Destination.at(url, graph=graph)
