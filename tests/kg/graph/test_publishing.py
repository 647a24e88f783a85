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
from tests.servers import Reply, serving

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
    count = publish([*chunks, FOREIGN.encode() + b"\n"], Destination.at(f"{server}/store"), folder=graph.folder) - 1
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


def test_only_what_this_graph_put_there_is_replaced(server, chunks, tmp_path):
    destination = Destination.at(f"{server}/store")
    count = publish([*chunks, b"<urn:dropped> <urn:b> <urn:c> .\n"], destination, folder=tmp_path)
    update(server, f"INSERT DATA {{ {FOREIGN} }}")
    publish([*chunks, b"<urn:added> <urn:b> <urn:c> .\n"], destination, folder=tmp_path)
    assert rows(server, "SELECT ?s { ?s <urn:b> ?o } ORDER BY ?s") == [("urn:a",), ("urn:added",)]
    assert sizes(server) == {None: count + 1}
    assert len(list(tmp_path.rglob("*.nt.gz"))) == 1


def test_a_colleagues_graph_stays_even_if_it_is_much_like_this_one(server, chunks, tmp_path):
    destination = Destination.at(f"{server}/store")
    publish(chunks, destination, folder=tmp_path)
    theirs = [chunk.replace(b"a poet of Arras", b"a poet of Artois") for chunk in chunks]
    count = publish(theirs, destination, replace=True)
    with pytest.raises(InputError, match="holds other data"):
        publish(chunks, destination, folder=tmp_path)
    assert sizes(server) == {None: count}
    assert rows(server, 'ASK { ?s ?p ?o FILTER CONTAINS(STR(?o), "Artois") }') == [(True,)]


def test_the_same_graph_is_known_without_a_copy(server, chunks):
    count = publish(chunks, Destination.at(f"{server}/store"))
    assert publish(chunks, Destination.at(f"{server}/store")) == count
    assert sizes(server) == {None: count}


@pytest.mark.parametrize(
    ("path", "update_path", "name"),
    [
        ("/store", "/update", None),
        ("/lexica/data", "/lexica/update", None),
        ("/repositories/lexica/rdf-graphs/service", "/repositories/lexica/statements", "urn:dataset"),
        ("/sparql-graph-crud-auth/", "/sparql-auth", "urn:dataset"),
    ],
    ids=["Oxigraph", "Fuseki", "GraphDB", "Virtuoso"],
)
def test_the_address_tells_where_updates_go_and_whether_the_graph_needs_a_name(path, update_path, name):
    destination = Destination.at(f"http://localhost{path}").named_if_need_be("urn:dataset")
    assert (destination.update, destination.graph) == (f"http://localhost{update_path}", name)


def test_a_store_that_asks_for_digest_authentication_gets_it(chunks, monkeypatch):
    monkeypatch.setenv("KG_STORE_USER", "ada")
    challenge = Reply(b"", 401, {"WWW-Authenticate": 'Digest realm="store", nonce="1", qop="auth"'})
    with serving(lambda _: challenge) as locked, pytest.raises(InputError, match="401"):
        publish(chunks, Destination.at(f"{locked.url}/store"))
    assert locked.requests[-1].headers["Authorization"].startswith('Digest username="ada"')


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
