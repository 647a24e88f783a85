"""The overview's counts are ready when the server is, and are kept for as long as their build."""

import shutil
from dataclasses import replace

import pytest
import requests

import kg
from kg.graph.writer import write_graph
from kg.web import summaries
from kg.web.charts import CHARTS


@pytest.fixture
def folder(contents, tmp_path):
    write_graph(contents, tmp_path / "graph")
    return tmp_path / "graph"


def test_a_server_that_has_printed_its_address_has_kept_all_that_the_charts_need(serve, folder, monkeypatch):
    with serve(folder=folder) as server:
        for function in ("run_query", "count_rows"):
            monkeypatch.setattr(summaries, function, lambda *_: pytest.fail("a count was worked out again"))
        graph = kg.open(folder)
        assert all(chart(graph, tuple(graph.editions.values())).data for chart in CHARTS.values())
        assert summaries.damage_counts(graph).columns == ("edition", "damage", "rows")
        reply = requests.get(f"{server.url}overview", timeout=60)
    assert (reply.status_code, reply.text.count("<figure")) == (200, len(CHARTS))


def test_a_kept_answer_is_the_querys(folder):
    graph = kg.open(folder)
    for name in ("overlap", "centuries"):
        assert summaries.summary(graph, name) == summaries.summary(graph, name) == graph.query(name)


def test_a_damaged_answer_is_worked_out_again(folder):
    graph = kg.open(folder)
    whole = summaries.summary(graph, "kinds")
    (file,) = (graph.generation / summaries.FOLDER).iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    assert summaries.summary(graph, "kinds") == whole


def test_an_answer_of_an_earlier_build_is_not_taken(contents, folder, tmp_path):
    earlier = kg.open(folder)
    assert {row["kind"] for row in summaries.summary(earlier, "kinds")} != {"unknown"}
    shutil.move(earlier.generation / summaries.FOLDER, tmp_path)
    shutil.rmtree(folder)
    write_graph(replace(contents, kinds={}), folder)
    shutil.move(tmp_path / summaries.FOLDER, earlier.generation)
    assert {row["kind"] for row in summaries.summary(kg.open(folder), "kinds")} == {"unknown"}


def test_the_answer_comes_even_if_it_cannot_be_kept(folder):
    graph = kg.open(folder)
    (graph.generation / summaries.FOLDER).touch()
    assert summaries.summary(graph, "kinds") == graph.query("kinds")


def test_editions_of_one_year_are_told_apart_in_the_charts(contents, tmp_path):
    first, second, ladies = contents.editions
    write_graph(replace(contents, editions=[first, second, replace(ladies, year=second.year)]), tmp_path)
    graph = kg.open(tmp_path)
    assert CHARTS["overlap"](graph, tuple(graph.editions.values())).drawing.columns == ["1771", "ladies", "second"]
