"""Named queries with their arguments written in, and as examples."""

from collections import Counter
from dataclasses import replace

import pytest

import kg
from ingest.records import Statement
from kg.graph.queries import centrality
from kg.graph.queries.examples import WITNESSES, answering_examples, example_query, examples, has_witness
from kg.graph.queries.named import named_queries, named_query
from kg.graph.queries.ordering import in_reading_order
from kg.graph.queries.standalone import standalone_query
from kg.graph.writer import write_graph
from tests.encyclopedias import DEMO

VALUES = {
    "edition": ["first", "1810", "ladies"],
    "other": ["second"],
    "series": ["Cyclopaedia"],
    "since": ["1811"],
    "until": ["1811"],
    "share": ["0.9", ".1"],
    "kind": ["person"],
    "property": ["born"],
    "article": ["ladies/anker", "Adam", "anchor"],
    "concept": ["Q60", "anchor"],
    "word": ["Anker", "aar"],
    "name": ["Aar", "anchor"],
    "place": ["Aar", "anchor"],
    "field": ["natural history", "Zool."],
    "basis": ["label"],
    "subject": ["figure", "person"],
    "gender": ["unknown", "male"],
    "century": ["18", "unknown", "17"],
    "outcome": ["plotted"],
    "class": ["watercourse", "Q515"],
}
"""Several have more than one meaning: two articles are on Adam, and three concepts go by anchor."""


def forms(query):
    """List ways to fill in a query's form: each value of each field, and all fields at once."""
    required = {each.name: VALUES[each.name][0] for each in query.parameters if each.required}
    single = [required | {each.name: value} for each in query.parameters for value in VALUES[each.name]]
    return [required, *single, {each.name: VALUES[each.name][-1] for each in query.parameters}]


@pytest.mark.parametrize("query", named_queries(), ids=lambda query: query.name)
def test_a_standalone_query_gives_the_rows_of_the_named_one(graph, query):
    for arguments in forms(query):
        named = graph.query(query.name, arguments)
        alone = graph.query(standalone_query(graph, query.name, arguments))
        if query.name == centrality.NAME:
            alone = centrality.rank(alone)
        assert (alone.columns, Counter(alone.rows)) == (named.columns, Counter(named.rows)), arguments


@pytest.mark.parametrize("query", examples(), ids=lambda query: query.name)
def test_a_narrowed_query_gives_the_rows_that_have_the_value(graph, query):
    arguments = forms(query)[0]
    rows = list(graph.query(query.name, arguments))
    only = {column: value for row in rows[-1:] for column, value in row.items() if column in ("edition", "change")}
    narrowed = graph.query(standalone_query(graph, query.name, arguments, only | {"no such column": "x"}))
    expected = [tuple(row.values()) for row in rows if all(row[column] == value for column, value in only.items())]
    assert Counter(narrowed.rows) == Counter(expected)


def test_a_value_stays_a_value(contents, tmp_path):
    text = "x\" } UNION { ?a ?b ?c } # \\u0022 \\1\nSELECT '''"
    write_graph(replace(contents, editions=[replace(each, series=text) for each in contents.editions]), tmp_path / "g")
    graph = kg.open(tmp_path / "g")
    named = graph.query("changes", series=text)
    assert named
    sparql = standalone_query(graph, "changes", {"series": text})
    assert in_reading_order(graph.query(sparql), sparql).rows == named.rows
    assert graph.query(standalone_query(graph, "editions", {}, {"series": text})).rows == graph.query("editions").rows
    assert not graph.query(standalone_query(graph, "editions", {}, {"edition": text}))


def test_the_examples_take_their_values_from_the_graph(contents, tmp_path):
    write_graph(replace(contents, base="https://lexica.example/", items={}), tmp_path / "graph")
    graph = kg.open(tmp_path / "graph")
    offered = answering_examples(graph)
    assert offered == [query.name for query in examples() if graph.query(example_query(graph, query))]
    assert {"citation", "concept", "evidence", "names", "quotations", "sense-changes"} <= set(offered)
    assert not {"class", "classes"} & set(offered)
    assert not graph.query(named_query("concept").sparql)


@pytest.mark.parametrize("editions", [1, 3])
def test_a_witness_is_found_only_for_a_query_that_has_rows(tmp_path, editions):
    graph = kg.build(DEMO[:editions], tmp_path / "graph")
    witnessed = [name for name in WITNESSES if has_witness(graph, name)]
    assert [name for name in witnessed if not graph.query(named_query(name).sparql)] == []
    assert {"divisions", "places"} <= set(witnessed)
    assert ("overlap" in witnessed) == (editions > 1)


@pytest.mark.parametrize("name", ["within", "related"])
def test_a_name_printed_in_two_ways_gives_the_same_rows(contents, tmp_path, name):
    stated = (Statement("located_in", "America", 11, 28, 0.9), Statement("capital_of", "AMERICA", 0, 28, 0.9))
    articles = [
        replace(one, divisions=(replace(one.divisions[0], statements=stated),)) if one.id == "york" else one
        for one in contents.articles
    ]
    write_graph(replace(contents, articles=articles), tmp_path / "graph")
    graph = kg.open(tmp_path / "graph")
    arguments = {named_query(name).parameters[0].name: "America"}
    named = graph.query(name, arguments)
    assert {row["edition"] for row in named} == {"first", "second"}
    assert Counter(graph.query(standalone_query(graph, name, arguments)).rows) == Counter(named.rows)
    assert name in answering_examples(graph)
