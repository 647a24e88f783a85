"""The counts that a build sets down are those of the queries, and a graph without them is still answered."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import kg
from kg.graph.queries import summaries
from kg.graph.queries.ordering import in_reading_order
from kg.graph.queries.results import run_query
from kg.graph.queries.summaries import SUMMARIES, count_changes, read_summary
from kg.graph.store.folder import NOTES
from kg.resources import read_query
from tests.encyclopedias import DEMO, DEMO_PAGES, write_edition


def answers(graph):
    found = {name: graph.query(name) for name in SUMMARIES}
    unordered = {"manners": read_summary(graph, "internal/manners")}
    for series in {None, *(edition.series for edition in graph.editions.values())}:
        unordered[f"changes in {series}"] = count_changes(graph, series)
    return {name: (each.columns, each.rows) for name, each in found.items()} | {
        name: (each.columns, sorted(each.rows)) for name, each in unordered.items()
    }


def with_notes_changed(graph, folder, statement):
    shutil.copytree(graph.folder, folder)
    with closing(sqlite3.connect(folder / graph.generation.name / NOTES)) as database, database:
        database.execute(statement)
    return kg.open(folder)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return kg.build(DEMO, tmp_path_factory.mktemp("summaries") / "demo", wikipedia=DEMO_PAGES)


@pytest.fixture(scope="module")
def many_lives(tmp_path_factory):
    """It has enough lives for shares, and an edition without any."""
    folder = tmp_path_factory.mktemp("lives")
    callings = ["poetess, daughter of a merchant", "poet, son of a merchant", "poet, son of a merchant", "painter"]
    names = [
        f"{first}{last}"
        for first in ("Al", "Ber", "Car", "Dor")
        for last in ["by", "ton", "wick", "ley", "ham", "ford", "den", "well"]
    ]
    lives = [
        (
            name,
            f"an English {callings[number % 4]}, was born in {1400 + 11 * number}, and died in {1460 + 11 * number}.",
        )
        for number, name in enumerate(names)
    ]
    files = [
        write_edition(folder / "A.xml", 1830, lives),
        write_edition(folder / "B.xml", 1850, [("Ash", "in botany, a tree with winged seeds and tough timber.")]),
    ]
    graph = kg.build(files, folder / "graph")
    assert next(iter(graph.query("women")))["share"]
    return graph


@pytest.mark.parametrize("name", ["graph", "demo", "many_lives"])
def test_the_counts_of_a_build_are_those_of_the_queries(request, name, tmp_path, monkeypatch):
    graph = request.getfixturevalue(name)
    queried = answers(with_notes_changed(graph, tmp_path / "older", "DROP TABLE summaries"))
    monkeypatch.setattr(summaries, "run_query", lambda *_: pytest.fail("a query was run"))
    assert answers(graph) == queried
    assert queried["kinds"][1]


def test_counts_that_were_made_for_another_query_are_not_used(graph, tmp_path):
    statement = "UPDATE summaries SET query = '# An earlier one\n' || query, answer = x'9291a17890'"
    sparql = read_query("kinds")
    expected = in_reading_order(run_query(graph, sparql, {}), sparql)
    assert with_notes_changed(graph, tmp_path / "older", statement).query("kinds").rows == expected.rows
