"""The SPARQL protocol and its limits, mostly against a running `kg serve`."""

import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from urllib.parse import urlsplit

import psutil
import pytest
import rdflib
import requests
import SPARQLWrapper as wrapper

import kg
from kg.web import protocol
from kg.web.workers import Limits, QueryStopped, WorkerPool

YEARS = "SELECT ?year { [] kg:articleCount [] ; kg:year ?year } ORDER BY ?year"
LABELS = "CONSTRUCT WHERE { ?concept skos:closeMatch wd:Q1675 ; skos:prefLabel ?label }"
EVERYTHING = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
RUNAWAY = f"SELECT (COUNT(*) AS ?n) {EVERYTHING}"


def ask(server, query, **options):
    return requests.post(f"{server.url}sparql", data={"query": query}, **options)


def wrapped(server, query, answer_format, method=wrapper.GET, encoding=wrapper.URLENCODED):
    endpoint = wrapper.SPARQLWrapper(f"{server.url}sparql", returnFormat=answer_format)
    endpoint.setMethod(method)
    endpoint.setRequestMethod(encoding)
    endpoint.setQuery(query)
    return endpoint.queryAndConvert()


def busy_workers(server):
    busy = []
    for worker in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            busy += [worker] if worker.cpu_percent(0.1) else []
    return busy


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return outcome


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(
    "way", [(wrapper.GET, wrapper.URLENCODED), (wrapper.POST, wrapper.URLENCODED), (wrapper.POST, wrapper.POSTDIRECTLY)]
)
def test_a_query_is_taken_in_each_of_the_three_ways(server, way):
    answer = wrapped(server, "SELECT ?year { [] dcterms:title 'A Cyclopædia' ; kg:year ?year }", wrapper.JSON, *way)
    assert [row["year"]["value"] for row in answer["results"]["bindings"]] == ["1771"]


def test_a_table_comes_in_the_format_asked_for(server):
    assert len(wrapped(server, YEARS, wrapper.XML).getElementsByTagName("result")) == 3
    assert wrapped(server, YEARS, wrapper.CSV).split() == [b"year", b"1771", b"1810", b"1834"]
    assert wrapped(server, YEARS, wrapper.TSV).split() == [b"?year", b"1771", b"1810", b"1834"]
    assert wrapped(server, "ASK { [] kg:year 1771 }", wrapper.JSON)["boolean"] is True


def test_triples_come_in_the_format_asked_for(server):
    turtle = rdflib.Graph().parse(data=wrapped(server, LABELS, wrapper.TURTLE))
    assert rdflib.Literal("Aare") in turtle.objects()
    assert set(wrapped(server, LABELS, wrapper.RDFXML)) == set(wrapped(server, LABELS, wrapper.JSONLD)) == set(turtle)


def test_many_queries_at_once_are_all_answered(server):
    with ThreadPoolExecutor(3) as threads:
        replies = threads.map(partial(ask, server), [f"SELECT ({number} AS ?n) {{}}" for number in range(12)])
    assert [int(reply.json()["results"]["bindings"][0]["n"]["value"]) for reply in replies] == list(range(12))


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"data": {"query": "SELECT ?a {\n ?a ?b }"}}, 400, "line 2"),
        ({"data": {"query": "DELETE WHERE { ?a ?b ?c }"}}, 400, "read-only"),
        ({"data": {"update": "CLEAR ALL"}}, 403, "read-only"),
        ({"data": "CLEAR ALL", "content_type": "application/sparql-update"}, 403, "read-only"),
        ({"data": {"query": [YEARS, YEARS]}}, 400, "exactly one"),
        ({"data": {"query": YEARS, "default-graph-uri": "urn:other"}}, 400, "one graph"),
        ({"data": YEARS, "content_type": "text/plain"}, 415, "application/sparql-query"),
        ({"data": b"ASK {} #\xff", "content_type": "application/sparql-query"}, 400, "UTF-8"),
        ({"data": {"query": YEARS}, "headers": {"Accept": "image/png"}}, 406, "text/csv"),
        ({"data": {"query": YEARS + " " * 100_000}}, 413, "100,000 characters"),
        (
            {"data": {"query": "ASK { FILTER " + "(" * 45_000 + "1" + ")" * 45_000 + " }"}},
            400,
            "nested deeper than the limit",
        ),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(client, options, status, cause):
    reply = client.post("/sparql", **options)
    assert (reply.status_code, reply.mimetype) == (status, "text/plain")
    assert cause in reply.text
    assert len(client.post("/sparql", data={"query": YEARS}).json["results"]["bindings"]) == 3


@pytest.mark.parametrize(
    "query", ["SELECT * {{ SERVICE <{}> {{ ?a ?b ?c }} }}", "ASK {{ service silent<{}>{{}} }}", "LOAD <{}>"]
)
def test_a_query_reaches_no_other_host(client, query):
    with socket.create_server(("127.0.0.1", 0)) as other:
        other.setblocking(False)
        reply = client.post("/sparql", data={"query": query.format(f"http://127.0.0.1:{other.getsockname()[1]}/")})
        assert reply.status_code == 400
        with pytest.raises(BlockingIOError):
            other.accept()


def test_without_a_query_the_endpoint_describes_itself(client):
    description = rdflib.Graph().parse(data=client.get("/sparql").text)
    assert rdflib.URIRef("http://localhost/sparql") in description.objects()


def test_the_editor_shows_the_first_rows_of_an_endless_answer(client):
    page = client.page("/sparql", query_string={"query": f"SELECT ?a {EVERYTHING}"})
    assert page.xpath("string(//section//b)") == "The first 500 rows"


def test_a_runaway_query_is_stopped_while_other_requests_go_on(server):
    with ThreadPoolExecutor(1) as threads:
        runaway = threads.submit(ask, server, RUNAWAY)
        assert eventually(lambda: busy_workers(server))
        assert requests.get(f"{server.url}concept/Q60").ok
        assert not runaway.done()
        assert ask(server, YEARS).ok
    assert (runaway.result().status_code, runaway.result().text) == (
        503,
        "The query was stopped at the time limit of 3 seconds.\n",
    )
    assert not busy_workers(server)


def test_a_query_ends_with_its_client_or_its_server(serve):
    with serve("--timeout", "600") as server, ThreadPoolExecutor(1) as threads:
        assert ask(server, YEARS).ok
        with pytest.raises(requests.ReadTimeout):
            ask(server, RUNAWAY, timeout=0.5)
        assert eventually(lambda: not busy_workers(server))

        assert ask(server, YEARS).ok
        threads.submit(ask, server, RUNAWAY)
        (worker,) = eventually(lambda: busy_workers(server))
        server.process.kill()
        assert eventually(lambda: has_ended(worker))


def test_a_query_is_stopped_at_the_memory_limit(world):
    with (
        closing(WorkerPool(world, Limits(seconds=60, gigabytes=0.2))) as workers,
        pytest.raises(QueryStopped, match=r"0\.2 GB"),
    ):
        workers.run(protocol.serialise, f"SELECT * {EVERYTHING} ORDER BY ?l", "")


def test_an_answer_is_stopped_at_the_size_limit(world, monkeypatch):
    monkeypatch.setattr(protocol, "MAX_MEGABYTES", 1)
    with pytest.raises(QueryStopped, match="size limit of 1 MB"):
        protocol.serialise(kg.open(world), f"SELECT * {EVERYTHING}", "")


def test_it_listens_on_loopback_and_ends_quietly(serve):
    with serve() as server:
        assert ask(server, YEARS).ok
        sockets = psutil.Process(server.process.pid).net_connections()
        assert [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0


def test_a_taken_port_and_a_wrong_folder_are_named(server, world, run_kg, tmp_path):
    port = urlsplit(server.url).port
    assert f"cannot listen on 127.0.0.1, port {port}" in run_kg("serve", world, "--port", port).stderr
    assert "is not an Encyclograph graph" in run_kg("serve", tmp_path, "--port", 0).stderr
