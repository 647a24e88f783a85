from dataclasses import replace

import pytest

from ingest.records import Target
from ingest.tables.corrections import read_corrections
from kg.graph.writer import write_graph

ANKER = "/review?edition=ladies&entry=anker"
ANCHOR, PLATE = "/concept/Q168432", "/concept/en:Anchor%20plate"
HEADWORDS = "//article/h3/a"


def key(name):
    return f"//button[@data-key='{name}']"


def saved(file):
    return [(row.subject.key.entry, row.decision, row.target) for row in read_corrections(file)]


def test_the_most_doubtful_link_comes_first_beside_its_candidates(client):
    assert client.texts("/review", "//h1") == ["Anker"]
    assert client.texts("/review", "//ol//b")[:3] == ["Anchor", "Anchor plate", "Anchor (band)"]
    assert client.texts("/review", "//span[@class='gloss']")[0] == "An anchor keeps a vessel from drifting."


@pytest.mark.parametrize(
    ("button", "fields", "decision", "target"),
    [
        (key(1), {}, "right", Target("", None, "Q168432")),
        (key(2), {}, "right", Target("en", "Anchor plate")),
        (key("n"), {}, "no match", None),
        (key("w"), {}, "wrong", Target("", None, "Q168432")),
        ("//button[@value='other']", {"to": "https://de.wikipedia.org/wiki/Anker"}, "right", Target("de", "Anker")),
        ("//button[@value='same']", {"article": "first/aar"}, "same as", None),
    ],
)
def test_a_decision_is_in_the_file_when_it_is_confirmed(client, corrections, button, fields, decision, target):
    reply = client.submit("/review", button, **fields)
    assert saved(corrections) == [("anker", decision, target)]
    assert client.texts(reply.location, "//form[@role='status']//b") == ["Saved:"]
    assert client.texts("/review", "//h1") == ["NEW YORK"]


def test_a_decision_shows_at_once_on_concepts_and_the_article(client):
    client.submit(ANKER, key(2))
    assert client.texts(ANCHOR, HEADWORDS) == ["ANCHOR", "ANCHOR"]
    assert client.texts(ANCHOR, "//div[@class='departed']/p") == ["Decided: Anker is about Anchor plate."]
    assert client.texts(PLATE, HEADWORDS) == ["ANCHOR", "Anker"]
    assert client.texts("/article/ladies/anker", "//div[@class='link']/p")[0] == "Linked to Anchor plate by a person"
    assert PLATE in client.page("/article/ladies/anker").xpath("//aside//a/@href")


def test_articles_are_joined_and_parted_at_once(client):
    client.submit("/review?edition=first&entry=alkahest", "//button[@value='same']", article="second/zebra")
    client.submit(ANKER, "//button[@value='different']", article="first/anchor")
    assert client.texts("/concept/second/zebra.1", HEADWORDS) == ["ALKAHEST", "ZEBRA"]
    assert client.texts(ANCHOR, HEADWORDS) == ["ANCHOR", "ANCHOR"]


def test_answers_say_that_they_lag_behind_a_decision(client):
    assert "kg build" not in client.page("/questions/links").text_content()
    client.submit(ANKER, key("n"))
    assert "after the next kg build" in client.page("/questions/links").text_content()


def test_undo_goes_back_step_by_step_and_restores_what_was_overturned(client, corrections):
    address = ANKER
    for name in ("2", "n", "n"):
        address = client.submit(address, key(name)).location
    for expected in ([("anker", "no match", None)], [("anker", "right", Target("en", "Anchor plate"))], []):
        address = client.submit(address, key("u")).location
        assert saved(corrections) == expected
    assert client.texts(ANCHOR, HEADWORDS) == ["ANCHOR", "ANCHOR", "Anker"]


def test_undo_does_not_overturn_a_later_decision(client, corrections):
    client.submit(ANKER, key(1))
    stale = client.submit(ANKER, key(2)).location
    client.submit(ANKER, key("n"))
    assert client.submit(stale, key("u")).status_code == 400
    assert saved(corrections) == [("anker", "no match", None)]


def test_a_decision_outlasts_the_server_and_can_be_taken_back(client, workbench, world, corrections):
    client.submit(ANKER, key("n"))
    with workbench(world) as later:
        later.submit("/review/decisions", "//button[.='Take back']")
    assert saved(corrections) == []


def test_decisions_go_to_the_file_that_the_build_was_given(workbench, contents, tmp_path):
    write_graph(replace(contents, corrections=str(own := tmp_path / "mine.tsv")), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        client.submit(ANKER, key("n"))
    assert saved(own) == [("anker", "no match", None)]


def test_a_failed_write_is_not_confirmed(client, corrections, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    reply = client.submit(ANKER, key("n"))
    assert (reply.status_code, corrections.exists()) == (500, False)
    assert "Nothing was saved" in reply.text


def test_a_damaged_file_is_reported_and_left_as_it_is(client, corrections):
    corrections.write_text(damaged := "subject_id\tpredicate_id\tobject_id\nanker\tis\twrong\n", encoding="utf-8")
    assert "line 2" in client.texts(ANCHOR, "//p[@role='alert']")[0]
    assert client.submit(ANKER, key("n")).status_code == 400
    assert corrections.read_text(encoding="utf-8") == damaged


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"headword": "Another"}, 409),
        ({"choice": "wd:Q1"}, 409),
        ({"number": "7"}, 404),
        ({"choice": "other", "to": " "}, 400),
        ({"choice": "same", "article": "Adam"}, 400),
    ],
)
def test_a_form_that_does_not_fit_the_graph_saves_nothing(client, corrections, fields, status):
    assert client.submit(ANKER, key(1), **fields).status_code == status
    assert not corrections.exists()
