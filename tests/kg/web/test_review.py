from dataclasses import replace

import lxml.html
import pytest

from ingest.records import Target
from ingest.tables.correction_log import read_corrections
from kg.graph.writer import write_graph

ANKER = "/review?edition=ladies&entry=anker"
PROBLEM = "//p[@role='alert']"
ANCHOR, PLATE = "/concept/Q168432", "/concept/en:Anchor%20plate"
SIGNATURE = "//p[@class='decision']/small"
HEADWORDS = "//article/h3/a"


def key(name):
    return f"//button[@data-key='{name}']"


def saved(file):
    return [(row.subject.key.entry, row.decision, row.target) for row in read_corrections(file) if not row.withdrawn]


@pytest.fixture
def client(workbench, world):
    """Each test has a server of its own, since a server remembers who is shown which link."""
    with workbench(world) as client:
        yield client


def test_the_most_doubtful_link_comes_first_beside_its_candidates(client):
    assert client.texts("/review", "//h1") == ["Anker"]
    assert client.texts("/review", "//ol//b")[:3] == ["Anchor", "Anchor plate", "Anchor (band)"]
    assert client.texts("/review", "//span[@class='gloss']")[0] == "An anchor keeps a vessel from drifting."


@pytest.mark.parametrize(
    ("search", "button", "decision", "target", "then"),
    [
        ("", key(1), "right", Target("", None, "Q168432"), "NEW YORK"),
        ("", key(2), "right", Target("en", "Anchor plate"), "NEW YORK"),
        ("", key("n"), "no match", None, "NEW YORK"),
        ("page=https://de.wikipedia.org/wiki/Anker", key(1), "right", Target("de", "Anker"), "NEW YORK"),
        ("", key("w"), "wrong", Target("", None, "Q168432"), "Anker"),
        ("article=first/aar", "//button[@value='same']", "same as", None, "Anker"),
        ("article=first/aar", "//button[@value='different']", "different from", None, "Anker"),
    ],
)
def test_a_decision_is_saved_and_only_one_that_settles_the_link_takes_it_off_the_queue(
    client, corrections, search, button, decision, target, then
):
    reply = client.submit(f"/review?{search}", button)
    assert saved(corrections) == [("anker", decision, target)]
    assert client.texts(reply.location, "//form[@role='status']//b") == ["Saved:"]
    assert client.texts(reply.location, "//h1") == client.texts("/review", "//h1") == [then]


def test_a_name_is_asked_for_once_and_saved_with_the_time(client, corrections):
    stranger = client.colleague("")
    assert stranger.texts(ANKER, "//h1") == ["Who is reviewing?"]
    assert stranger.submit(ANKER, "//button[.='Begin']", name=" Zoë  Ngô ").location == ANKER
    stranger.submit(ANKER, key("n"), comment="an emblem")
    (row,) = read_corrections(corrections)
    assert (row.author, row.comment) == ("Zoë Ngô", "an emblem")
    assert f"Zoë Ngô, {row.date}" in client.texts("/article/ladies/anker", "//p[@class='decision']")[0]


def test_two_reviewers_get_different_links(client):
    ben = client.colleague("Ben")
    assert [each.texts("/review", "//h1") for each in (client, ben, client)] == [["Anker"], ["NEW YORK"], ["Anker"]]
    assert "Other reviewers are looking" in client.colleague("Cy").page("/review").text_content()


def test_two_views_are_both_kept_and_each_undoes_only_their_own(client, corrections):
    ben = client.colleague("Ben")
    adas = client.submit(ANKER, key(1)).location
    bens = ben.submit(ANKER, key(2)).location
    assert "It overrules Ada" in ben.texts(bens, "//form[@role='status']")[0]
    assert "Anker is about Anchor. Ada" in client.texts("/article/ladies/anker", "//p[@class='conflict']")[0]
    assert client.texts("/review/decisions?show=conflicts", "//li/b") == ["Conflict"]
    assert ben.submit(bens, key("u"), last=adas.rpartition("=")[2]).status_code == 400
    ben.submit(bens, key("u"))
    assert saved(corrections) == [("anker", "right", Target("", None, "Q168432"))]


def test_skipped_links_come_back_on_request(client):
    for _ in range(2):
        client.submit("/review", key("s"))
    client.submit("/review", "//button[contains(., 'skipped')]")
    assert client.texts("/review", "//h1") == ["Anker"]


def test_a_decision_shows_at_once_on_concepts_and_the_article(client):
    client.submit(ANKER, key(2))
    assert client.texts(ANCHOR, HEADWORDS) == ["ANCHOR", "ANCHOR"]
    assert client.texts(ANCHOR, "//div[@class='departed']/p") == [
        f"Decided: Anker is about Anchor plate. {client.texts(PLATE, SIGNATURE)[0]}"
    ]
    assert client.texts(PLATE, HEADWORDS) == ["ANCHOR", "Anker"]
    assert client.texts("/article/ladies/anker", "//div[@class='link']/p")[0] == "Linked to Anchor plate by a person"
    assert PLATE in client.page("/article/ladies/anker").xpath("//aside//a/@href")


def test_a_page_that_no_article_had_gets_its_concept_at_once(client):
    client.submit(ANKER, key(3))
    assert client.texts("/concept/en:Anchor%20%28band%29", HEADWORDS) == ["Anker"]


def test_a_search_finds_an_item_that_was_just_linked(client):
    client.submit(f"{ANKER}&page=Q42", key(1))
    assert client.texts("/search?q=Q42", HEADWORDS) == ["Anker"]


def test_articles_are_joined_at_once(client):
    client.submit("/review?edition=first&entry=alkahest&article=zebra", "//button[@value='same']")
    assert client.texts("/concept/second/zebra.1", HEADWORDS) == ["ALKAHEST", "ZEBRA"]


def test_each_division_of_another_article_is_offered_with_its_text(client, corrections):
    address = f"{ANKER}&article=first/anchor"
    assert client.texts(address, "//p[@class='excerpt']")[1] == "2. A measure of brandy."
    client.submit(address, "(//button[@value='same'])[2]")
    assert read_corrections(corrections)[0].other.key == ("first", "anchor", 2)


@pytest.mark.parametrize(
    ("keeper", "years"), [("this", ["1810", "1834"]), ("other", ["1771", "1810"]), ("neither", ["1810"])]
)
def test_after_different_the_reviewer_says_which_keeps_the_link(client, corrections, keeper, years):
    address, button = f"{ANKER}&article=first/anchor", "(//button[@value='different'])[1]"
    assert "Which one is about <i>Anchor</i>" in client.submit(address, button).text
    assert not corrections.exists()
    reply = client.submit(address, button, keeper=keeper)
    assert [year[:4] for year in client.texts(ANCHOR, "//li[@class='held']//span[@class='year']")] == years
    client.submit(reply.location, key("u"))
    assert saved(corrections) == []


def test_a_row_that_a_build_would_refuse_is_listed_so_and_shown_nowhere(client, corrections):
    row = "article:ladies/anker,Ankle,skos:closeMatch,sssom:NoTermFound"
    corrections.write_text(f"subject_id,subject_label,predicate_id,object_id\n{row}\n", encoding="utf-8")
    assert client.texts(ANCHOR, HEADWORDS) == ["ANCHOR", "ANCHOR", "Anker"]
    (listed,) = client.texts("/review/decisions", "//ul[@class='decisions']/li")
    assert listed.startswith(
        "Not applied Ankle ladies/anker, part 1 has no match. Article:ladies/anker is 'Anker', not"
    )


def test_answers_say_that_they_lag_behind_a_decision(client):
    assert "kg build" not in client.page("/questions/links").text_content()
    client.submit(ANKER, key("n"))
    assert "after the next kg build" in client.page("/questions/links").text_content()


def test_undo_goes_back_step_by_step_and_restores_what_was_overturned(client, corrections):
    address = ANKER
    for name in ("2", "n", "n"):
        address = client.submit(address, key(name)).location
    for left in (2, 1, 0):
        address = client.submit(address, key("u")).location
        assert len(saved(corrections)) == left
        assert client.texts(PLATE, HEADWORDS) == ["ANCHOR", "Anker"][: 1 + (left == 1)]
    assert client.texts(ANCHOR, HEADWORDS) == ["ANCHOR", "ANCHOR", "Anker"]


def test_undo_does_not_overturn_a_later_decision(client):
    client.submit(ANKER, key(1))
    stale = client.submit(ANKER, key(2)).location
    client.submit(ANKER, key("n"))
    client.submit(stale, key("u"))
    assert client.texts("/review/decisions", "//li/b") == ["Holds", "Taken back", "Replaced"]


def test_confirming_again_keeps_the_comment(client):
    client.submit(ANKER, key(1), comment="see the plate")
    client.submit(ANKER, key(1))
    assert client.texts(ANKER, "//p[@class='decision']/q") == ["see the plate"]


def test_taking_back_restores_what_was_replaced_and_can_itself_be_undone(client, workbench, world):
    client.submit(ANKER, key(2))
    client.submit(ANKER, key("n"))
    with workbench(world) as later:
        later.submit("/review/decisions", "(//button[.='Take back'])[1]")
        assert later.texts(PLATE, HEADWORDS) == ["ANCHOR", "Anker"]
        later.submit("/review/decisions", "//button[.='Restore']")
        assert later.texts(PLATE, HEADWORDS) == ["ANCHOR"]


def test_decisions_go_to_the_file_that_the_build_was_given(workbench, contents, tmp_path):
    write_graph(replace(contents, corrections=str(own := tmp_path / "mine.tsv")), tmp_path / "graph")
    own.touch()
    (tmp_path / "graph" / "corrections.sssom.tsv").write_bytes(
        b"subject_id,predicate_id,object_id\narticle:a/b,owl:sameAs,Q1"
    )
    with workbench(tmp_path / "graph") as client:
        client.submit(ANKER, key("n"))
        named, in_folder = client.texts("/review/decisions", "//li/div/small")
    assert ("mine.tsv, line" in named, in_folder) == (True, "corrections.sssom.tsv, line 2")
    assert saved(own) == [("anker", "no match", None)]


def test_a_named_file_that_is_lost_is_not_begun_anew(workbench, contents, tmp_path):
    write_graph(replace(contents, corrections=str(lost := tmp_path / "mine.tsv")), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        assert "mine.tsv: this file of decisions is missing" in client.texts(ANKER, PROBLEM)[0]
        assert (client.submit(ANKER, key("n")).status_code, lost.exists()) == (400, False)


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
        ({"check": "of another text"}, 409),
        ({"choice": "wd:Q1"}, 409),
        ({"choice": "wrong", "linked": "wd:Q1"}, 409),
        ({"form_key": "of an earlier run"}, 403),
        ({"choice": "insist", "page": "_"}, 400),
        ({"choice": "same", "other_entry": "Adam"}, 404),
    ],
)
def test_a_refused_form_saves_nothing_and_is_shown_again(client, corrections, fields, status):
    reply = client.submit(ANKER, key(1), comment="my long thought", **fields)
    page = lxml.html.fromstring(reply.text)
    assert (reply.status_code, corrections.exists()) == (status, False)
    assert page.xpath(PROBLEM)[0].text.startswith("Nothing was saved")
    assert page.xpath("//input[@name='comment']/@value") == ["my long thought"]
