"""What keeps an answer from being misread: its order, its notes, and the rows behind its counts."""

import shlex

import pytest

import kg
from ingest.errors import InputError
from kg.graph.queries.details import details_of
from kg.graph.queries.empty_answers import reasons
from kg.graph.queries.facets import narrow
from kg.graph.queries.named import named_queries, query_names
from tests.encyclopedias import write_edition

HEADWORDS = ["Abbildung", "agieren", "Ägypten", "Ähre", "Ökonomie", "Zebra"]


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    """One German edition, built without Wikipedia."""
    folder = tmp_path_factory.mktemp("lone")
    edition = write_edition(folder / "A.xml", 1900, [(word, "ein Ding von großem Nutzen.") for word in HEADWORDS], "de")
    return kg.build(edition, folder / "graph")


@pytest.mark.parametrize("name", ["articles", "links", "divisions", "kind", "forgotten"])
def test_headwords_are_sorted_as_in_a_dictionary(lone, name):
    assert [row["headword"] for row in lone.query(name)] == HEADWORDS


def test_a_stub_with_other_matter_run_in_is_not_the_longest_place(tmp_path):
    other = " Apathy was much praised among the ancients." * 20
    articles = [
        ("AOSTA", f"in geography. See Aoust.{other}"),
        ("AOUST", "a town of Piedmont, on the river Doria."),
        ("APT", "a town (see Aoust) of France, on the river Calaron."),
    ]
    graph = kg.build(write_edition(tmp_path / "A.xml", 1771, articles), tmp_path / "graph")
    places = [(row["headword"], row["length"], row["form"]) for row in graph.query("places")]
    assert places == [("APT", 51, "full"), ("AOUST", 39, "full"), ("AOSTA", None, "stub")]
    assert [(row["places"], row["full"], row["mean_length"]) for row in graph.query("regions")] == [(3, 2, 45)]


def test_a_word_that_an_edition_files_under_its_old_spelling_is_not_outside_its_coverage(tmp_path):
    earlier = [("Aal", "ein Fisch."), ("Aether", "eine Flüssigkeit der Apotheker."), ("Affe", "ein Thier.")]
    later = [("Aal", "ein Fisch."), ("Äther", "bei Hesiodos der Sohn des Erebos."), ("Zahl", "eine Menge.")]
    files = [
        write_edition(tmp_path / f"{year}.xml", year, each, "de") for year, each in ((1834, earlier), (1907, later))
    ]
    changes = kg.build(files, tmp_path / "graph").query("changes").only(edition="1907")
    standings = {row["label"]: row["standing"] for row in changes}
    assert standings == {"Äther": "same word, other concept", "Zahl": "outside coverage"}


def test_every_query_has_a_reason_to_be_empty():
    assert sorted(reasons()) == query_names()


def test_every_empty_answer_of_a_lone_edition_says_why(lone):
    answers = {
        query.name: lone.query(query.name) for query in named_queries() if not any(p.required for p in query.parameters)
    }
    empty = {name: answer.note for name, answer in answers.items() if not answer}
    assert all(empty.values())
    assert {name for name, note in empty.items() if "the graph has only one" in note} == {
        *("changes", "comparison", "copies", "meanings", "overlap", "reuse", "revisions", "statement-changes", "unique")
    }
    assert "No pages were searched" in answers["forgotten"].note


@pytest.mark.parametrize(
    ("name", "arguments", "note"),
    [
        ("changes", {"since": 1900}, "the editions are of 1771, 1810, 1834. Widen the span."),
        ("reuse", {"share": "90%"}, "none with `share` 0.9. Ask for a lower share."),
        ("lives", {"century": 3}, "lives fall in these centuries: 18, unknown."),
        ("forgotten", {"edition": "ladies", "kind": "location"}, "Choose another `kind`, or leave it out."),
        ("quotations", {"word": "zebra"}, "Build the graph with --usages"),
        ("statements", {"article": "alkahest"}, "No statement was read here."),
        ("class", {"class": "Q5"}, "No linked thing falls under this class."),
    ],
)
def test_an_empty_answer_names_its_cause(graph, name, arguments, note):
    answer = graph.query(name, arguments)
    assert not answer
    assert note in answer.note


def test_each_count_has_as_many_rows_even_if_it_is_nought(graph):
    checked = []
    for query in named_queries():
        for row in () if any(parameter.required for parameter in query.parameters) else graph.query(query.name):
            for column, value in row.items():
                if details := details_of(query.name, row, column):
                    rows = narrow(graph, details.query, graph.query(details.query, details.arguments), details.only)
                    assert len(rows) == value, (query.name, column, row)
                    checked.append(value)
    assert {0, 1, 3, 6} <= set(checked)


def test_an_answer_keeps_to_a_columns_value_in_python(graph):
    assert [row["label"] for row in graph.query("unique", edition="first").only(traced=False)] == ["ALKAHEST"]
    with pytest.raises(InputError, match="no column 'trace'"):
        graph.query("unique").only(trace=False)


def test_the_command_says_how_to_list_what_it_counts(folder, run_kg):
    (line,) = (line for line in run_kg("query", folder, "coverage").stderr.splitlines() if line.startswith("  traced"))
    _, _, *arguments = shlex.split(line)
    listed = run_kg(*arguments, "--format", "csv").stdout.splitlines()[1:]
    assert [row.split(",")[1] for row in listed] == ["AMPHITRYON", "ANCHOR"]


def test_a_confidence_does_not_stand_beside_a_blank_title(graph, folder, run_kg):
    (row,) = graph.query("links").only(entry="alkahest")
    assert (row["title"], row["standing"]) == (None, "no match")
    (line,) = (line for line in run_kg("query", folder, "links").stdout.splitlines() if "ALKAHEST" in line)
    assert line.split()[3:6] == ["(no", "match)", "0.99"]
