import json
import shutil
import subprocess
import sys

import pytest

import kg
from ingest.errors import InputError
from ingest.tables.correction_log import read_corrections
from kg.cli import correct, query
from kg.terminal.links import explain
from kg.terminal.text import one_line
from kg.terminal.words import show


def test_query_writes_csv_to_standard_output(run_kg, folder):
    done = run_kg("query", folder, "links", "--format", "csv", "--set", "edition=ladies")
    assert done.stdout.splitlines()[-1].startswith("ladies,anker,Anker,Anchor,Q168432,0.55,")
    assert done.stderr == ""


def test_query_reads_a_file_as_windows_saves_it(run_kg, folder, tmp_path):
    (file := tmp_path / "mine.rq").write_text(
        'SELECT ?year {\r\n?e kg:year ?year ; dcterms:title "A Cyclopædia" }', "utf-16"
    )
    assert json.loads(run_kg("query", folder, file, "--format", "json").stdout) == [{"year": 1771}]


def test_a_table_comes_with_its_caveat(run_kg, folder):
    done = run_kg("query", folder, "women")
    assert done.stdout.splitlines()[3].split()[:4] == ["ladies", "1834", "3", "1"]
    assert "and stubs not at all" in " ".join(done.stderr.split())


def test_the_list_has_questions_and_parameters(run_kg, folder):
    listing = run_kg("query", folder, "--list").stdout
    assert "Which edition copied from which?" in listing
    assert "--set until=" in listing


def test_a_mistyped_word_is_one_line_with_suggestions(run_kg, folder):
    done = run_kg("show", folder, "alkahst")
    assert (done.returncode, done.stderr) == (1, "kg: the graph has no word 'alkahst'; did you mean ALKAHEST?\n")


@pytest.mark.parametrize("command", [("show", "Anker"), ("query", "senses", "--set", "word=Anker")])
def test_a_lookup_loads_no_heavy_library(run_kg, folder, command):
    done = run_kg(command[0], folder, *command[1:], env={"PYTHONPROFILEIMPORTTIME": "1"}, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pyoxigraph" in loaded
    assert not loaded & {"numpy", "torch", "rdflib", "networkx", "pandas", "rich", "lxml", "wordfreq", "requests"}


def test_show_draws_a_lane_for_each_sense(graph):
    lines = "\n".join(show(graph, "Anker")).splitlines()
    assert lines[2].split() == ["1771", "1810", "1834"]
    assert [line[:18].split() for line in lines[3:6]] == [["●─────●─────●"], ["●", "○", "○"], ["·", "◆", "○"]]


def test_show_says_why_an_edition_has_no_article(graph):
    assert "second: mentioned inside another article (AMPHITHEATRE" in "\n".join(show(graph, "amphitryon"))
    assert "ladies: outside coverage" in "\n".join(show(graph, "zebra"))


def test_show_marks_a_revision_and_not_a_misreading(graph):
    text = " ".join("\n".join(show(graph, "aar", changes=True)).split())
    assert "with a steepole on its bank. {+It is 180 miles long.+}" in text


def test_explain_gives_candidates_evidence_and_margin(graph):
    text = " ".join("\n".join(explain(graph, "ladies/anker")).split())
    assert "margin 0.25 over the runner-up" in text
    assert "0.10 Anchor (band) Anchor is a band. 0.01 Anchor Inc." in text
    assert "-1.00 ░░░░░░ Their dates differ." in text


def test_explain_names_a_person_or_the_counterpart_that_decided(graph):
    text = "\n".join(explain(graph, "york"))
    assert "Decided by a person" in text
    assert "It follows first/york" in text


def test_text_cannot_steer_the_terminal():
    assert one_line("a\x1b[2J\nb") == "a [2J b"


@pytest.fixture
def own(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "graph")


@pytest.mark.parametrize(
    ("options", "decision", "named"),
    [
        ({"to": "Anchor plate"}, "right", ("en", "Anchor plate", None)),
        ({"to": "q42"}, "right", ("", None, "Q42")),
        ({"wrong": True}, "wrong", ("", None, "Q168432")),
        ({"no_match": True}, "no match", None),
        ({"different_from": "first/anchor/1"}, "different from", (("first", "anchor", 1), "ANCHOR")),
    ],
)
def test_correct_adds_a_row_to_the_corrections_file(own, options, decision, named):
    correct.command(own, "Anker", **options)
    (row,) = read_corrections(kg.open(own).corrections)
    assert (row.subject[:2], row.decision) == ((("ladies", "anker", 1), "Anker"), decision)
    assert (row.other[:2] if row.other else row.target) == named


@pytest.mark.parametrize(
    ("article", "options", "message"),
    [
        ("Adam", {"no_match": True}, "choose one of ladies/Adam 1, ladies/Adam 2."),
        ("Anker", {"right": True, "wrong": True}, "give one of"),
        ("Anker", {"right": True, "division": 2}, "has no division 2"),
        ("Anker", {"same_as": "first/anchor"}, "has 2 divisions; .* first/anchor/2 “2. A measure of brandy"),
        ("zebra", {"wrong": True}, "has no link"),
    ],
)
def test_correct_guesses_nothing(own, article, options, message):
    with pytest.raises(InputError, match=message):
        correct.command(own, article, **options)
    assert not kg.open(own).corrections.exists()


def test_show_loads_neither_the_article_parser_nor_heavy_libraries(folder):
    command = [sys.executable, "-X", "importtime", "-m", "kg", "show", folder, "anchor"]
    report = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "kg.terminal.words" in loaded
    assert not loaded & {"ingest.articles", "lxml", "numpy", "msgspec", "isal", "rapidfuzz", "rich"}


def test_a_kind_and_a_gender_are_decided_together(own):
    correct.command(own, "ladies/Adam 2.", kind="person", gender="female", author="Ada")
    assert [row.stated_value for row in read_corrections(kg.open(own).corrections)] == ["person", "female"]


def test_a_table_on_a_screen_lacks_blank_columns_and_the_base_of_iris(folder, capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "300")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    query.command(folder, "changes", settings=["series=Cyclopaedia"])
    header, *rows = capsys.readouterr().out.splitlines()
    assert "concept" in header.split() and "caveat" not in header.split()
    assert all(" concept/" in row for row in rows) and rows


def test_what_is_no_biography_can_be_asked_for_as_false(graph):
    divisions = graph.query("divisions").only(kind="person")
    assert [row["headword"] for row in divisions.only(biography=False)] == ["AMPHITRYON"]
