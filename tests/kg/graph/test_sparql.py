import io
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ingest.errors import InputError
from kg.graph.iris import BASE


def test_prefixes_are_predeclared_and_values_are_pythons(graph):
    result = graph.query(
        "SELECT ?year ?lat ?none { ?e kg:series [] ; kg:year ?year . wd:Q60 geo:lat ?lat } ORDER BY ?year"
    )
    assert list(result) == [{"year": 1771, "lat": 40.7, "none": None}, {"year": 1810, "lat": 40.7, "none": None}]


def test_ask_is_a_truth_value(graph):
    assert graph.query('ASK { ?a kg:headword "AAR" }')
    assert not graph.query('ASK { ?a kg:headword "EEL" }')


def test_construct_gives_triples(graph):
    result = graph.query("CONSTRUCT { ?a rdfs:label ?h } WHERE { ?a kg:headword ?h }", h="Anker")
    assert result.rows == [(f"{BASE}article/ladies/anker", "http://www.w3.org/2000/01/rdf-schema#label", "Anker")]


@pytest.mark.parametrize(
    ("query", "value", "count"),
    [
        ("SELECT ?a ?x { ?a kg:headword ?x }", "AAR", 2),
        ("# {\nSELECT ?a { ?a kg:headword ?x }", "AAR", 2),
        ("SELECT ?a { SELECT ?a { ?a kg:headword ?x } }", "AAR", 2),
        ("SELECT ?e { ?e kg:series [] ; kg:year ?y FILTER (?y > ?x) }", "1800", 1),
        ("SELECT ?e ?x { ?e kg:series [] ; kg:year ?y FILTER (?y > ?x) }", "1800", 1),
        ("ASK { ?e kg:year ?y FILTER (?y > ?x) }", 1800, 1),
        ("SELECT ?c { ?c skos:closeMatch ?x }", "wd:Q60", 1),
        ("SELECT ?a { ?a kg:volume ?x }", '"2"', 1),
        ("SELECT ?f { ?f ontolex:writtenRep ?x }", '"aar"@en', 1),
        ('SELECT ?a { VALUES ?x { "Anker" } ?a kg:headword ?x }', "AAR", 2),
    ],
)
def test_any_variable_of_ones_own_query_can_be_set(graph, query, value, count):
    result = graph.query(query, x=value)
    assert result
    assert len(result) == count


def test_an_argument_stays_a_value(graph):
    text = 'x" } UNION { ?a ?b ?c } # \\u0022'
    assert graph.query("SELECT ?x { VALUES ?x { 1 } }", x=text).rows == [(text,)]


def test_setting_a_variable_that_the_query_lacks_is_an_error(graph):
    with pytest.raises(InputError, match=r"no variable \?y"):
        graph.query("SELECT * { ?a kg:year ?year }", y=1)


def test_a_syntax_error_shows_its_place(graph):
    with pytest.raises(InputError, match=r"line 2, column \d+, near .*kg:headword"):
        graph.query("SELECT * {\n  ?a kg:headword }")


@pytest.mark.parametrize("update", ["DELETE WHERE { ?a ?b ?c }", "CLEAR ALL", "INSERT DATA { wd:Q1 kg:year 1 }"])
def test_updates_are_refused(graph, update):
    with pytest.raises(InputError, match="read-only"):
        graph.query(update)


@pytest.fixture(scope="module")
def listener():
    """An endpoint on loopback that notes each request."""
    requests = []

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.rfile.read(int(self.headers["Content-Length"])))
            body = b'?x\n"answered"\n'
            self.send_response(200)
            self.send_header("Content-Type", "text/tab-separated-values")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?x ?y ?z } }",
        "select*{sErViCe silent<URL>{?x ?y ?z}}",
        "ASK { ?e kg:year 1771SERVICE<URL>{ ?x ?y ?z } }",
        "PREFIX : <URL> ASK { SERVICE:{ ?x ?y ?z } }",
        "ASK { FILTER EXISTS { SERVICE # why\n <URL> { ?x ?y ?z } } }",
        "ASK { \\u0053ERVICE <URL> { ?x ?y ?z } }",
        "LOAD <URL>",
    ],
)
def test_a_query_reaches_no_other_host(graph, listener, query):
    url, requests = listener
    requests.clear()
    for ask in (graph.query, graph.evaluate):
        with pytest.raises(InputError):
            ask(query.replace("URL", url))
    assert requests == []


def test_service_works_when_it_is_asked_for(graph, listener):
    query = f"SELECT ?x {{ SERVICE <{listener[0]}> {{ ?x ?y ?z }} }}"
    with pytest.raises(InputError, match="SERVICE is not allowed"):
        graph.query(query)
    assert graph.query(query, remote=True).rows == [("answered",)]


def test_the_word_service_may_stand_anywhere_else(graph):
    query = 'PREFIX service: <urn:service:> SELECT ?service { BIND ("Divine SERVICE" AS ?service) } # service'
    assert graph.query(query).rows == [("Divine SERVICE",)]


def test_csv_keeps_a_formula_as_text_and_json_keeps_it_exact(graph):
    result = graph.query("SELECT ?text ?n { VALUES (?text ?n) { ('=1+1' -44) } }")
    result.write_csv(as_csv := io.StringIO())
    result.write_json(as_json := io.StringIO())
    assert as_csv.getvalue() == "text,n\n'=1+1,-44\n"
    assert json.loads(as_json.getvalue()) == [{"text": "=1+1", "n": -44}]


def test_a_frame_keeps_whole_numbers_whole_beside_blanks(graph):
    lengths = graph.query("places", edition="second").to_pandas()["length"]
    assert str(lengths.dtype) == "Int64"
    assert lengths.sum() == 79
