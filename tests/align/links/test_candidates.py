import json

import pytest

from align.links.candidates import find_candidates
from benchmarks.candidates import measure
from ingest.articles import understand
from ingest.records import Edition, Entry
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.offline import OfflineSource

LEADS = {
    "Quendelheim": "Quendelheim ist eine kleine Stadt, die in Urkunden Kuntilia heißt.",
    "Kuntilia (Gattung)": "",
    "Drehling": "Ein Drehling ist ein hölzerner Kreisel, den Kinder treiben.",
    "Kreisel": "Ein Kreisel ist ein Spielzeug, das man mancherorts Drehling nennt.",
}


@pytest.fixture
def candidates(tmp_path):
    file = tmp_path / "pages.jsonl"
    file.write_text("\n".join(json.dumps({"title": title, "text": lead}) for title, lead in LEADS.items()), "utf-8")
    source = open_sources([str(file)], ["de"])["de"].open()

    def find(*headwords):
        entries = [Entry(str(n), word, f"{word}, ein altes Ding.") for n, word in enumerate(headwords)]
        return find_candidates(understand(entries, Edition("probe", "Probe", "de")), source)

    return find


def test_an_index_is_searched_for_every_name(candidates):
    found = [[page.title for page in pages] for pages in candidates("Drehling", "Kuntilia", "Nirgendwo")]
    assert found == [["Drehling", "Kreisel"], ["Kuntilia (Gattung)", "Quendelheim"], []]


def test_a_slow_search_is_only_for_names_that_lead_to_no_page_with_a_lead(candidates, monkeypatch):
    monkeypatch.setattr(OfflineSource, "searches_quickly", False)
    found = [[page.title for page in pages] for pages in candidates("Drehling", "Kuntilia", "Nirgendwo")]
    assert found == [["Drehling"], ["Kuntilia (Gattung)", "Quendelheim"], []]


def test_a_page_that_recurs_is_one_object_and_batch_mates_change_nothing(candidates):
    named, searched = candidates("Quendelheim", "Kuntilia")
    assert named[0] is searched[1]
    assert candidates("Kuntilia") == [searched]


@pytest.mark.parametrize(
    ("name", "recall"), [("de", 0.95), ("en", 0.95), ("heiligen", 0.95), ("webster", 0.95), ("pauly", 0.9)]
)
def test_the_right_page_is_among_few_candidates(shared, name, recall):
    result = measure(shared / "sets" / name)
    assert result.found / result.linked >= recall
    assert result.candidates <= 30
