"""The overview and the questions in Chromium: while they wait, with Wikidata's facts, and with usages."""

from concurrent.futures import Future

import pytest
from playwright.sync_api import expect

import kg
from tests.encyclopedias import write_edition
from tests.kg.web.counts import check_counts
from tests.kg.web.test_browser import page  # noqa: F401

# ruff: noqa: F811

EARLIER = [
    ("Beethoven, Ludwig van", "deutscher Komponist, geb. 1770 zu Bonn, gest. 1827 zu Wien."),
    ("Berlin", "Hauptstadt von Preußen, an der Spree, unter 52° 31' nördl. Br."),
    ("Frankreich", "Königreich in Westeuropa."),
    ("Modena", "Stadt in Italien, an einem Kanal."),
    ("Tours", "Stadt in Frankreich, an der Loire. S. Frankreich."),
]
LATER = [*EARLIER[:3], ("London", "Hauptstadt von England, an der Themse."), EARLIER[4]]


@pytest.fixture(scope="module")
def with_facts(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("facts")
    editions = [
        write_edition(folder / f"{year}.xml", year, each, "de") for year, each in ((1840, EARLIER), (1890, LATER))
    ]
    wikidata = shared / "wikimedia" / "wikidata-entities-excerpt.json.gz"
    return kg.build(editions, folder / "graph", wikipedia=wikidata, method="lesk")


def follow(page, link):
    """Click a link to a question, and return the cells of its answer's rows."""
    link.click()
    expect(page.locator(".tally")).to_be_visible()
    return [row.locator("td").all_inner_texts() for row in page.locator(".answer tbody tr").all()]


def test_the_counts_of_a_graph_with_wikidatas_facts_lead_to_their_rows(workbench, with_facts):
    with workbench(with_facts.folder) as client:
        followed, faults = check_counts(client, (1840, 1890), limit=12)
    assert faults == []
    assert {"/overview", "/questions/classes", "/questions/regions", "/questions/reuse"} <= set(followed)


def test_a_countrys_count_and_the_maps_lead_to_the_places(page, serve, with_facts):
    page.set_viewport_size({"width": 360, "height": 700})
    with serve(folder=with_facts.folder) as server:
        page.goto(f"{server.url}questions/regions?only-edition=1840")
        rows = follow(page, page.locator("tr", has_text="Frankreich").get_by_role("link").first)
        assert sorted(row[2] for row in rows) == ["Frankreich", "Tours"]
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        page.goto(f"{server.url}overview")
        expect(page.locator(".working")).to_have_count(0)
        recorded = page.locator("#places figcaption > a").last
        expect(recorded).to_have_text("8")
        assert len(follow(page, recorded)) == 8
        page.goto("about:blank")


def test_usages_are_listed_by_sense_and_lead_to_it(page):
    page.goto("questions/quotations")
    page.locator("input[name=word]").fill("Anker")
    rows = follow(page, page.get_by_role("button", name="Ask"))
    assert ["a mainstay", "1850"] in [row[1:3] for row in rows]
    page.locator("tr", has_text="a mainstay").get_by_role("link").first.click()
    expect(page.locator("main")).to_contain_text("She is the anchor of the house.")


@pytest.mark.parametrize(("address", "answer"), [("overview", "#kinds"), ("questions/changes", ".answer")])
def test_an_answer_that_comes_late_leaves_what_was_typed(page, client, monkeypatch, address, answer):
    with monkeypatch.context() as patch:
        patch.setattr("kg.web.cache.AnswerCache.submit", lambda *_: Future())
        for module in ("overview", "questions"):
            patch.setattr(f"kg.web.pages.{module}.WAIT_SECONDS", 0)
        waiting = client.get(f"/{address}").text
    page.route(f"**/{address}", lambda route: route.fulfill(status=202, content_type="text/html", body=waiting))
    page.goto(address)
    expect(page.locator(".working")).to_be_visible()
    page.get_by_role("combobox", name="Search").fill("anch")
    page.unroute_all()
    expect(page.locator(answer)).to_be_visible()
    expect(page.locator(".working")).to_have_count(0)
    expect(page.get_by_role("combobox", name="Search")).to_have_value("anch")
