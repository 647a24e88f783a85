import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import kg
from align.records import Quotation, Sense
from ingest.errors import InputError
from kg.graph.iris import BASE
from kg.graph.register.forwarding import current_iri
from kg.graph.store.folder import REGISTER
from kg.graph.vocabulary import KG, LEXICOG, ONTOLEX, RDF
from kg.graph.writer import write_graph
from tests.encyclopedias import DEMO, DEMO_PAGES, exported, write_edition
from tests.kg.graph.conftest import contents  # noqa: F401
from tests.kg.graph.test_exports import violations
from tests.kg.web.conftest import workbench  # noqa: F401

FORMAT_1 = Path(__file__).parents[1] / "graph" / "format-1"
IRON = ("Anchor", "a heavy iron with two flukes, which is cast from a ship to hold it in a road.")
MEASURE = ("Anchor", "a liquid measure of Amsterdam, which contains about ten gallons of brandy.")
TREE = ("Ash", "a tall tree of the forest, whose tough wood serves the wheelwright.")


def names(graph):
    kinds = ("LexicalEntry", "LexicalSense", "LexicalConcept")
    return [iri for kind in kinds for iri in graph.store.subjects(f"{RDF}type", ONTOLEX + kind)]


def texts(graph, iri):
    """Give the texts of the thing that an IRI leads to."""
    thing = current_iri(graph, iri)
    if not thing:
        return set()
    senses = graph.store.objects(thing, f"{ONTOLEX}sense") or [thing]
    divisions = [each for sense in senses for each in graph.store.subjects(f"{LEXICOG}describes", sense)]
    divisions += graph.store.subjects(f"{KG}concept", thing)
    articles = (graph.store.subjects(f"{LEXICOG}subComponent", division)[0] for division in divisions)
    return {graph.store.value(article, f"{KG}text") for article in articles}


def meanings(graph):
    return {iri: found for iri in names(graph) if (found := texts(graph, iri))}


def astray(earlier, graph):
    return [iri for iri, meant in earlier.items() if not meant & texts(graph, iri)]


@pytest.fixture
def build(tmp_path):
    def run(*articles, name="work", **options):
        return kg.build(write_edition(tmp_path / f"{name}.xml", 1800, articles), tmp_path / "graph", **options)

    return run


def test_an_earlier_edition_renames_senses_and_all_names_still_lead_to_them_even_in_another_folder(tmp_path):
    later = kg.build(DEMO[1:], tmp_path / "later")
    whole = kg.build(DEMO, tmp_path / "whole")
    assert any("/sense/" in iri for iri in set(names(later)) - set(names(whole)))
    assert astray(meanings(later), whole) == []


def test_names_from_pages_and_from_a_dropped_edition_outlast_several_builds(tmp_path):
    earlier = meanings(kg.build(DEMO, tmp_path / "graph", wikipedia=DEMO_PAGES))
    kg.build(DEMO[1:], tmp_path / "graph")
    shorter = kg.build(DEMO[1:], tmp_path / "graph")
    kept = {row["text"] for row in shorter.query("articles")}
    assert astray({iri: meant for iri, meant in earlier.items() if meant & kept}, shorter) == []
    assert astray(earlier, kg.build(DEMO, tmp_path / "graph")) == []


def test_a_name_follows_its_text_when_ids_shift_and_is_never_given_to_another(build):
    earlier = meanings(build(IRON, TREE))
    graph = build(MEASURE, IRON, TREE)
    assert astray(earlier, graph) == []
    assert texts(graph, f"{BASE}sense/work/e1.1") == {IRON[1]}
    assert texts(graph, f"{BASE}sense/work/e1.1~2") == {MEASURE[1]}
    assert violations(graph.to_rdflib()) == violations(graph.to_rdflib(min_confidence=0.5)) == ""
    earlier |= meanings(graph)
    (graph.generation / REGISTER).write_bytes(b"damaged")
    assert astray(earlier, build(TREE, IRON, MEASURE)) == []


def test_a_mended_headword_and_text_and_a_renamed_file_keep_their_names(build):
    build(("Auchor", IRON[1].replace("ship", "fhip")), TREE)
    build(IRON, TREE)
    graph = build(IRON, TREE, name="renamed")
    assert [texts(graph, BASE + name) for name in ("word/en/Auchor", "concept/work/e1.1")] == [{IRON[1]}] * 2
    assert graph.query("senses", word=f"{BASE}word/en/Auchor").rows[0][0] == "Anchor"


def test_a_text_that_is_taken_into_another_and_parted_again_gets_its_name_back(build):
    build(IRON, MEASURE)
    joined = (IRON[0], f"{IRON[1][:-1]}, and {MEASURE[1]}")
    assert texts(build(joined), f"{BASE}concept/work/e2.1") == {joined[1]}
    assert texts(build(IRON, MEASURE), f"{BASE}concept/work/e2.1") == {MEASURE[1]}


def test_building_again_changes_no_byte(build, tmp_path):
    build(IRON, TREE)
    assert exported(build(MEASURE, IRON), tmp_path / "one.nt") == exported(build(MEASURE, IRON), tmp_path / "two.nt")


def test_the_pages_forward_a_name_and_say_what_a_retired_one_stood_for(build, workbench):  # noqa: F811
    build(TREE, ("Auchor", IRON[1]))
    graph = build(IRON)
    with workbench(graph.folder) as reader:
        for accept in ("text/html", "text/turtle"):
            moved = reader.get("/word/en/Auchor", headers={"Accept": accept})
            assert (moved.status_code, moved.location) == (303, "/word/en/Anchor")
        assert "two flukes" in reader.page("/sense/work/e2.1").text_content()
        assert "two flukes" in reader.page("/concept/work/e2.1").text_content()
        assert "stood for Ash in work" in reader.page("/concept/work/e1.1", status=410).text_content()
    assert b"Ash" not in exported(graph, graph.folder.parent / "graph.nt")
    with pytest.raises(InputError, match="stood for Ash in work"):
        graph.query("senses", word=f"{BASE}word/en/Ash")


def test_a_folder_keeps_its_base_and_knows_its_former_ones(build):
    build(IRON, base="https://one.test/")
    assert build(IRON).iris.base == "https://one.test/"
    graph = build(IRON, base="https://two.test/")
    assert graph.query("concept", concept="https://one.test/concept/work/e1.1") == graph.query(
        "concept", concept="Anchor"
    )


def test_the_names_of_a_graph_of_format_1_last_and_an_id_still_asks_for_the_item(contents, tmp_path):  # noqa: F811
    folder = shutil.copytree(FORMAT_1, tmp_path / "graph")
    earlier = meanings(kg.open(folder))
    concepts = tuple(replace(concept, target=None) for concept in contents.alignment.concepts)
    unlinked = replace(contents.alignment, links=(), concepts=concepts, absences=())
    write_graph(replace(contents, alignment=unlinked), folder)
    graph = kg.open(folder)
    assert [iri for iri in earlier if not current_iri(graph, iri)] == []
    assert current_iri(graph, f"{BASE}concept/Q60") == f"{BASE}concept/first/york.1"
    with pytest.raises(InputError, match="no concept Q60"):
        graph.query("concept", concept="Q60")


def test_a_sense_of_usages_follows_its_quotations(contents, tmp_path):  # noqa: F811
    write_graph(contents, tmp_path / "graph")
    *others, founded = contents.alignment.senses
    earlier = Quotation("He was the anchor of his party.", 1840, 0.7, "letter-1")
    grown = Sense("en", "anchor", "a mainstay", (), (), (earlier, *founded.quotations))
    write_graph(replace(contents, alignment=replace(contents.alignment, senses=(*others, grown))), tmp_path / "graph")
    graph = kg.open(tmp_path / "graph")
    assert current_iri(graph, graph.iris.sense(founded)) == graph.iris.sense(grown) != graph.iris.sense(founded)
