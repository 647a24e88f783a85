"""People's decisions on whether an edition uses a meaning, against real builds."""

import pytest

import kg
from tests.encyclopedias import write_edition, write_pages

WEAPON = ("BOW", "an elastic weapon of yew for shooting arrows in war.")
MUSIC = ("BOW", "in music, a stick strung with horse hair, drawn over the strings of an instrument.")
PLAYING = "It is played with a bow, which the right hand holds."
LATER = [WEAPON, ("VIOLIN", f"a musical instrument of four strings. {PLAYING}"), ("WOOL", "the covering of sheep.")]


@pytest.fixture
def build(tmp_path):
    files = [write_edition(tmp_path / "E.xml", 1771, [WEAPON, MUSIC]), write_edition(tmp_path / "F.xml", 1810, LATER)]
    return lambda **options: kg.build(files, tmp_path / "graph", **options)


def losses(graph):
    return [(row["word"], row["edition"], row["usages"]) for row in graph.query("meanings")]


def test_a_person_refutes_a_loss_with_an_article_and_thinks_again(build, run_kg):
    graph = build()
    assert losses(graph) == [("Bow", "F", "")]
    saved = run_kg("correct", graph.folder, "E/e2", "--used-in", "F/Violin", "--author", "Ada")
    assert "its meaning is used in VIOLIN" in saved.stdout
    graph = build()
    assert losses(graph) == []
    assert [(row["edition"], row["quotation"]) for row in graph.query("quotations", word="bow")] == [("F", PLAYING)]
    run_kg("correct", graph.folder, "E/e2", "--not-used-in", "F", "--author", "Ada")
    graph = build()
    assert losses(graph) == [("Bow", "F", "confirmed")]
    assert [(row["verdict"], row["value"]) for row in graph.query("overruled")] == [("not used in", "F")]


def test_a_build_that_links_checks_the_loss_and_a_person_overrules_that(build, run_kg, tmp_path):
    pages = write_pages(tmp_path / "pages.jsonl", [("Wool", "Wool is the fibre that covers sheep.")])
    graph = build(wikipedia=pages)
    assert losses(graph) == [("Bow", "F", "open")]
    run_kg("correct", graph.folder, "E/e2", "--not-used-in", "F", "--author", "Ada")
    assert losses(build(wikipedia=pages)) == [("Bow", "F", "confirmed")]


@pytest.mark.parametrize(
    ("decision", "cause"),
    [(("--used-in", "F/Wool"), "no sentence of WOOL uses the word"), (("--not-used-in", "E"), "other editions (F)")],
)
def test_a_decision_that_no_build_could_follow_is_refused(build, run_kg, decision, cause):
    assert cause in run_kg("correct", build().folder, "E/e2", *decision, "--author", "Ada").stderr
