"""The model given as `--kinds` decides for the matcher, for the pages and in the graph."""

import pytest

import kg
from align.kinds.model import FORMAT, KindWeights
from align.scoring.model_files import write_model
from tests.encyclopedias import write_edition, write_pages

TOWN = "a market town upon a hill, with a harbour"


@pytest.fixture
def kinds(tmp_path):
    """Writes a model for which all is a location, except for texts with the given word."""

    def write(word_of_persons):
        weights = KindWeights(FORMAT, "", (0, 1, 0, 0), {f" {word_of_persons} ": (99, 0, 0, 0)})
        write_model(file := tmp_path / "kinds.json", weights)
        return file

    return write


def test_the_chosen_kinds_reach_the_matcher_and_the_graph(tmp_path, kinds):
    editions = [
        write_edition(tmp_path / "A.xml", 1800, [("Rye", "a market town upon a hill.")]),
        write_edition(tmp_path / "B.xml", 1900, [("Rye", "an ancient town, with a harbour.")]),
    ]

    def build(word_of_persons):
        graph = kg.build(editions, tmp_path / "graph", kinds=kinds(word_of_persons))
        concepts = {row["concept"] for row in graph.query("links")}
        return [row["kind"] for row in graph.query("divisions")], len(concepts)

    assert build("king") == (["location", "location"], 1)
    assert build("ancient") == (["location", "person"], 2)


def test_the_chosen_kinds_reach_the_pages(tmp_path, kinds):
    edition = write_edition(tmp_path / "A.xml", 1800, [("Rye", f"{TOWN}.")])
    pages = write_pages(tmp_path / "pages.jsonl", [("Rye", f"Rye is {TOWN} and an ancient church.")])

    def evidence(word_of_persons):
        graph = kg.build(edition, tmp_path / "graph", wikipedia=pages, kinds=kinds(word_of_persons))
        (decision,) = graph.notes.links()
        return {reason.feature for reason in decision.link.evidence}

    assert "person against place" not in evidence("king")
    assert "person against place" in evidence("ancient")
