"""Every named query gives the same rows in Oxigraph, rdflib and a real Virtuoso."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pyoxigraph
import pytest
import requests

import kg
from align.records import Alignment
from kg.graph.contents import Contents
from kg.graph.exports.selection import Selection
from kg.graph.publishing import Destination, publish
from kg.graph.queries.examples import example_query, examples
from kg.graph.queries.results import Result
from kg.graph.queries.standalone import standalone_query
from kg.graph.vocabulary import KG
from kg.graph.writer import write_graph
from tests.virtuoso import CREDENTIALS, running_virtuoso

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
each_query = pytest.mark.parametrize("query", examples(), ids=lambda query: query.name)


@pytest.fixture(scope="module")
def bare(contents, tmp_path_factory):
    """One edition without years, links, statements or Wikidata. Stores differ most in what they make of nothing."""
    (edition, *_), (article, *_) = contents.editions, contents.articles
    division = replace(article.divisions[0], statements=())
    concept = replace(contents.alignment.concepts[0], divisions=(division.key,), target=None)
    sense = replace(contents.alignment.senses[0], divisions=(division.key,), statuses=())
    alignment = Alignment((), (), (concept,), (sense,), (), (), (), ())
    editions, articles = [replace(edition, year=None, series=None)], [replace(article, divisions=(division,))]
    folder = tmp_path_factory.mktemp("bare") / "graph"
    write_graph(Contents(contents.base, editions, articles, alignment, {}, {}, {}, "auto"), folder)
    return kg.open(folder)


@pytest.fixture(scope="module")
def bare_in_rdflib(bare):
    return bare.to_rdflib()


@pytest.fixture(scope="module")
def virtuoso(graph, bare, tmp_path_factory):
    with running_virtuoso(tmp_path_factory.mktemp("virtuoso")) as address, pytest.MonkeyPatch.context() as patch:
        for variable, value in CREDENTIALS.items():
            patch.setenv(variable, value)
        for name, each in (("urn:world", graph), ("urn:bare", bare)):
            publish(Selection(each).chunks(), Destination.at(f"{address}/sparql-graph-crud-auth", graph=name))
        yield address


def rows_in_virtuoso(address, name, sparql):
    fields, accept = {"query": sparql, "default-graph-uri": name}, {"Accept": "application/sparql-results+json"}
    reply = requests.post(f"{address}/sparql", data=fields, headers=accept, timeout=60)
    assert reply.ok, reply.text
    return Result.of(pyoxigraph.parse_query_results(reply.content, pyoxigraph.QueryResultsFormat.JSON)).rows


def counted(rows):
    """Stores sort letters, and round the last digits, each in their own way."""
    return Counter(
        tuple(round(float(cell), 6) if isinstance(cell, float | Decimal) else cell for cell in row) for row in rows
    )


@each_query
def test_a_query_gives_the_same_rows_in_virtuoso(graph, bare, virtuoso, query):
    asked = [("urn:world", graph, example_query(graph, query)), ("urn:bare", bare, example_query(bare, query))]
    if [each.name for each in query.parameters if each.name == "edition" or each.required] == ["edition"]:
        asked.append(("urn:world", graph, standalone_query(graph, query.name, {"edition": "second"})))
    for name, local, sparql in asked:
        assert counted(rows_in_virtuoso(virtuoso, name, sparql)) == counted(local.query(sparql).rows), name


@each_query
def test_rdflib_makes_up_no_rows_where_the_graph_has_little(bare, bare_in_rdflib, query):
    """Another test compares the rows of the whole small world."""
    sparql = example_query(bare, query)
    rows = [[None if term is None else term.toPython() for term in row] for row in bare_in_rdflib.query(sparql)]
    assert counted(rows) == counted(bare.query(sparql).rows)


def test_virtuoso_gets_a_named_graph_and_keeps_what_others_add(virtuoso, contents, run_kg, tmp_path):
    def published():
        done = run_kg("publish", tmp_path, f"{virtuoso}/sparql-graph-crud-auth", "--yes")
        assert f"as {name} of" in done.stdout, done.stderr
        sparql = 'SELECT ?o { ?s ?p ?o FILTER (?s = <urn:mine> || ?o IN ("AAR", "AARE")) }'
        return {value for (value,) in rows_in_virtuoso(virtuoso, name, sparql)}

    name = f"{contents.base}dataset"
    write_graph(contents, tmp_path)
    assert "AAR" in published()
    update = {"update": f'INSERT DATA {{ GRAPH <{name}> {{ <urn:mine> <urn:says> "kept" }} }}'}
    requests.post(
        f"{virtuoso}/sparql-auth", update, auth=requests.auth.HTTPDigestAuth(*CREDENTIALS.values()), timeout=60
    )
    articles = [replace(each, headword="AARE") if each.headword == "AAR" else each for each in contents.articles]
    write_graph(replace(contents, articles=articles), tmp_path)
    assert published() >= {"kept", "AARE"}
    assert not rows_in_virtuoso(virtuoso, name, f'SELECT ?s {{ ?s <{KG}headword> "AAR" }}')
