"""The queries on the whole graph are rewritten for speed, and keep their rows."""

from collections import Counter

import pytest

from kg.graph.queries.answering import count_rows
from kg.graph.queries.hash_joins import with_hash_joins
from kg.graph.queries.ordering import in_reading_order, without_final_order
from kg.graph.queries.planning import WHOLE_GRAPH, planned_query
from kg.graph.queries.results import run_query
from kg.resources import read_query


@pytest.mark.parametrize("name", sorted(WHOLE_GRAPH))
def test_a_planned_query_has_the_rows_of_its_file(graph, name):
    written, planned = read_query(name), planned_query(name)
    assert planned.count("SELECT *") > written.count("SELECT *")
    expected, found = (in_reading_order(run_query(graph, each, {}), written) for each in (written, planned))
    assert expected.rows
    assert found.columns == expected.columns
    arranged = list if "ORDER BY" in written else Counter
    assert arranged(found.rows) == arranged(expected.rows)


def test_each_pattern_becomes_a_subquery():
    rewritten = with_hash_joins('{ ?a kg:b/^kg:c ?d ; kg:e "f", [] . }')
    patterns = ("?a kg:b ?_0", "?_0 ^kg:c ?d", '?a kg:e "f"', "?a kg:e ?_1")
    assert rewritten == "{ " + " ".join(f"{{ SELECT * {{ {pattern} }} }}" for pattern in patterns) + " }"


@pytest.mark.parametrize(
    "sparql", ["{ FILTER NOT EXISTS { ?a kg:b ?c } }", "{ ?a kg:b [ kg:c ?d ] . }", "{ ?a kg:b ?c ; ?any ?d . }"]
)
def test_other_patterns_are_left_to_the_store(sparql):
    assert with_hash_joins(sparql) == sparql


def test_an_order_by_what_is_not_selected_is_left_to_the_store():
    select = "SELECT ?a WHERE { ?a kg:b ?c }\n"
    assert without_final_order(f"{select}ORDER BY DESC(?a)") == select
    assert without_final_order(f"{select}ORDER BY ?a ?c") == f"{select}ORDER BY ?a ?c"


@pytest.mark.parametrize("arguments", [{}, {"series": "Cyclopaedia"}])
def test_the_counts_are_those_of_the_rows(graph, arguments):
    counted = count_rows(graph, "changes", ("edition", "standing"), arguments)
    listed = Counter((row["edition"], row["standing"]) for row in graph.query("changes", arguments))
    assert {(edition, standing): rows for edition, standing, rows in counted.rows} == listed != {}
