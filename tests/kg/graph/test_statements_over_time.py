"""Objects, chains of containment and changes, from a build to the queries, the terminal and the concept's page."""

import shutil
from pathlib import Path

import pytest
import rdflib

import kg
from ingest.errors import InputError
from kg.graph.queries.named import named_query
from kg.terminal.words import show
from tests.encyclopedias import write_edition

BASEL = "a town of Switzerland, on the river Rhine, with a fine bridge and a university, containing {} inhabitants."
ANCENIS = "a town of France, in the {}, with an old castle and a good trade in wine."
SHARED = [
    ("BRISGAW", "a territory of Germany, in the circle of Suabia."),
    ("FRIBURG", "a town of Brisgaw."),
    ("HALLER", "ALBERT, a physician, was born in 1708. He was a pupil of Herman Boerhaave."),
    ("NORLAND", "a province of Sudland, in America."),
    ("RHINE", "a river of Germany, which falls into the German ocean."),
    ("SUDLAND", "a province of Norland."),
    ("ULM", "a city of Swabia, on the river Danube."),
]
FIRST = [("ANCENIS", ANCENIS.format("province of Brittany")), ("BASIL", BASEL.format("12,000")), *SHARED]
SECOND = [
    ("ANCENIS", ANCENIS.format("department of the Lower Loire")),
    ("BASIL", BASEL.format("15,500")),
    *(article for article in SHARED if article[0] != "BRISGAW"),
]


@pytest.fixture(scope="module")
def stated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stated")
    files = [write_edition(folder / "first.xml", 1771, FIRST), write_edition(folder / "second.xml", 1823, SECOND)]
    return kg.build(files, folder / "graph")


def table(graph, name, columns, arguments):
    return [tuple(row[column] for column in columns.split()) for row in graph.query(name, arguments)]


def test_places_chain_through_the_editions_own_articles_to_a_land_without_one(stated):
    assert table(stated, "within", "edition headword chain", {"place": "Swabia"}) == [
        ("first", "BRISGAW", "Suabia"),
        ("first", "FRIBURG", "Brisgaw → Suabia"),
        ("first", "ULM", "Swabia"),
        ("second", "ULM", "Swabia"),
    ]


def test_a_circle_of_containment_ends_and_puts_nothing_in_itself(stated):
    assert table(stated, "within", "headword chain", {"place": "Norland", "edition": "first"}) == [
        ("SUDLAND", "Norland")
    ]
    found = table(stated, "within", "headword steps", {"place": "America", "edition": "first"})
    assert found == [("NORLAND", 1), ("SUDLAND", 2)]


def test_chains_are_the_same_in_rdflib(stated, tmp_path):
    stated.export(file := tmp_path / "graph.ttl")
    sparql = named_query("within").sparql
    rows = [tuple(term.toPython() for term in row) for row in rdflib.Graph().parse(file).query(sparql)]
    assert rows == stated.query(sparql).rows
    assert "Norland → America" in {row[5] for row in rows}


def test_what_points_at_a_thing_is_found_by_name_or_by_concept(stated):
    on_the_rhine = stated.query("related", {"name": "rhine", "property": "on_water", "edition": "first"})
    ((headword, noun, concept),) = [(row["headword"], row["type"], row["object"]) for row in on_the_rhine]
    assert (headword, noun) == ("BASIL", "town")
    assert table(stated, "related", "edition headword", {"name": concept}) == [("first", "BASIL"), ("second", "BASIL")]
    pupils = table(stated, "related", "headword", {"name": "Boerhaave", "property": "pupil_of", "edition": "first"})
    assert pupils == [("HALLER",)]


def test_a_land_filed_under_the_same_word_is_not_the_one_that_the_work_means(tmp_path):
    articles = [
        ("BRETAGNE", "anc. prov. de France."),
        ("BRETAGNE", "(Grande-), royaume de l'Europe."),
        ("DOUVRES", "v. de la Grande-Bretagne ; 40.000 h."),
        ("RENNES", "v. de Bretagne ; 70.000 h."),
    ]
    graph = kg.build(write_edition(tmp_path / "fr.xml", 1905, articles, language="fr"), tmp_path / "graph")
    assert table(graph, "within", "headword", {"place": "Bretagne"}) == [("RENNES",)]
    assert table(graph, "within", "headword", {"place": "Grande-Bretagne"}) == [("DOUVRES",)]


def test_an_unknown_name_gets_a_suggestion(stated):
    with pytest.raises(InputError, match="did you mean Danube"):
        stated.query("related", {"name": "Danubee"})


def test_the_changes_have_both_values(stated):
    assert table(stated, "statement-changes", "headword was value against", {}) == [
        ("ANCENIS", "Brittany", "Lower Loire", "first"),
        ("BASIL", 12000, 15500, "first"),
    ]


def test_an_export_of_one_edition_has_no_statement_or_concept_of_the_other(stated, tmp_path):
    stated.export(file := tmp_path / "second.nt", editions=["second"])
    triples = file.read_text("utf-8")
    assert "/statement/first/" not in triples
    assert 'Brisgaw"@' not in triples
    assert "#object>" in triples


def test_the_terminal_shows_quotes_changes_and_a_chart(stated):
    shown = "\n".join(show(stated, "Basil"))
    assert "“15,500 inhabitants”" in shown
    assert "changed from 12,000 (1771)" in shown
    assert "█ 15,500" in shown


def test_a_graph_of_format_1_says_what_a_new_build_adds(tmp_path):
    old = kg.open(shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "graph"))
    with pytest.raises(InputError, match="a new build adds what each article states"):
        old.query("statement-changes")
    assert "before statements were read" in " ".join(" ".join(show(old, "anchor")).split())
