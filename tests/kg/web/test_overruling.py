"""The page on which what was read from a text is overruled, also in Chromium."""

import pytest
import rdflib
from playwright.sync_api import expect

from ingest.tables.correction_log import read_corrections
from kg.graph.queries.named import named_query
from tests.kg.web.test_review_in_browser import press, visitor  # noqa: F401
from tests.overruling import Desk

AALEN, BROOK, CANDLE = (f"/review/reading?edition=E&entry={entry}" for entry in ("e1", "e3", "e4~candle"))
STATEMENTS = "//details[@class='statement']/summary//b"
DECIDED = "//article//p[@class='decision' or @class='conflict']"
SELECT = """words => {
    const text = document.getElementById("source").firstChild, start = text.data.lastIndexOf(words);
    getSelection().setBaseAndExtent(text, start, text, start + words.length);
}"""


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def ada(workbench, desk):
    with workbench(desk.graph.folder) as client:
        yield client


def button(label, beside=""):
    within = f"//details[summary//b='{beside}']" if beside else ""
    return f"{within}//button[normalize-space()='{label}']"


def test_a_decision_shows_at_once_and_says_until_the_build_that_it_waits(ada, desk):
    ada.submit(AALEN, button("Save this value", "2000"), value="2400", comment="errata")
    assert "2400" in ada.texts(AALEN, STATEMENTS)
    assert "2000" not in ada.texts(AALEN, STATEMENTS)
    (waiting,) = ada.texts(AALEN, DECIDED)
    assert waiting.startswith("Decided: it states population: 2400, in the words “2000 inhabitants”. errata Ada,")
    assert waiting.endswith("The graph follows this after the next kg build.")
    desk.build()
    assert "next kg build" not in ada.texts(AALEN, DECIDED)[0]
    ada.submit("/review/decisions", button("Take back"))
    assert "2400" not in ada.texts(AALEN, STATEMENTS)
    assert ada.texts(AALEN, DECIDED)[0].endswith("What it displaced returns with the next kg build.")


def test_a_name_and_a_reference_are_led_to_an_article_whose_text_is_in_view(ada, desk):
    address = f"{AALEN}&name=Kocher&article=brook"
    assert ada.texts(address, "//p[@class='excerpt']")[0].startswith("a little river")
    ada.submit(address, button("This one"))
    ada.submit(f"{AALEN}&reference=Wool&article=resin", button("This one"))
    ada.submit(f"{AALEN}&name=Suabia", button("Nothing that the graph has"))
    meant = ada.texts(AALEN, "//span[@class='meant']")
    assert meant == ["means nothing that the graph has", "means BROOK", "leads to RESIN"]
    assert desk.build().stated("AALEN", "on_water", "object") == [desk.division("BROOK")["concept"]]


def test_the_question_on_decisions_is_listed_and_answered_also_in_rdflib(ada, desk):
    desk.save(desk.on("AALEN").refer("Wool", desk.key("RESIN"))).save(desk.on("ADA").reject("type", "queen")).build()
    query = named_query("overruled")
    assert ada.texts("/questions", "//a[@href='/questions/overruled']") == [query.question]
    assert len(ada.texts("/questions/overruled", "//tbody/tr")) == 2
    desk.graph.export(file := desk.folder / "graph.ttl")
    rows = rdflib.Graph().parse(file).query(query.sparql)
    assert [tuple(term and term.toPython() for term in row) for row in rows] == desk.graph.query("overruled").rows


def test_two_people_who_differ_on_a_kind_see_the_conflict(ada):
    ada.submit(BROOK, button("A place"))
    ada.colleague("Ben").submit(BROOK, button("Something abstract"))
    assert ada.texts(BROOK, "//button[@aria-pressed='true']") == ["Something abstract"]
    assert ada.texts(BROOK, DECIDED)[0].startswith("Another view, overruled by a later one: it is about a place. Ada")
    (conflict,) = ada.texts("/review/decisions?show=conflicts", "//ul[@class='decisions']/li")
    assert "Instead, this holds: BROOK E/e3, part 1: it is about something abstract. Ben" in conflict


def test_a_refusal_keeps_the_form_and_users_text_stays_text(ada, desk):
    reply = ada.submit(AALEN, button("Add the statement"), words="<b>no such</b>", value="<i>x</i>", comment="mine")
    assert reply.status_code == 400
    assert "lacks the words “&lt;b&gt;no such&lt;/b&gt;”" in reply.text
    assert 'value="&lt;i&gt;x&lt;/i&gt;"' in reply.text
    assert 'value="mine"' in reply.text
    assert "<script>" not in ada.get(f"{AALEN}&name=<script>&article=<script>").text
    assert not desk.file.exists()


def test_a_text_that_a_build_has_changed_is_not_decided_unseen(ada, desk):
    assert ada.submit(CANDLE, button("It goes on from the article before"), check="stale").status_code == 409
    assert ada.submit(CANDLE, button("It goes on from the article before"), form_key="").status_code == 403
    assert not desk.file.exists()


def test_words_are_selected_split_at_and_undone_in_chromium(visitor, serve, desk):  # noqa: F811
    with serve(folder=desk.graph.folder) as server:
        page = visitor(server.url)
        page.goto(BROOK.lstrip("/"))
        page.get_by_label("Your name").fill("Ada")
        press(page, "Enter")
        page.evaluate(SELECT, "which")
        expect(page.locator("#words")).to_have_value(" to it stands Broom [[which]] is a shrub with yel")
        page.evaluate(SELECT, "Broom ")
        expect(page.locator("#words")).to_have_value("Broom")
        page.get_by_role("button", name="another article's headword").dblclick()
        expect(page.get_by_role("status")).to_contain_text("Saved: BROOK: another article begins at “Broom”.")
        assert [row.decision for row in read_corrections(desk.file)] == ["article"]
        press(page, "u")
        expect(page.get_by_role("status")).to_contain_text("Undone.")
        expect(page.locator("h1")).to_have_text("BROOK")
        page.locator("summary", has_text="Nature").click()
        page.get_by_role("button", name="It is no reference").press("Enter")
        expect(page.get_by_role("status")).to_contain_text("“Nature” is no cross-reference")
    assert desk.build().outcomes() == ["withdrawn", "holds"]
    assert desk.references("BROOK") == []
