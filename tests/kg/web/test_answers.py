"""The questions and the overview."""

import csv
import io
from contextlib import closing

import pytest
from lxml import etree

import kg
from kg.graph.queries.named import named_queries
from kg.web.cache import AnswerCache
from kg.web.charts import CHARTS
from kg.web.workers import WorkerPool

EXAMPLES = {
    "concept": "anchor",
    "word": "anchor",
    "article": "anker",
    "class": "river",
    "field": "zoology",
    "name": "America",
    "place": "America",
}
SVG = {"svg": "http://www.w3.org/2000/svg"}


def rows(reply):
    assert reply.data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))


@pytest.fixture(scope="module")
def overview(client):
    return client.page("/overview")


@pytest.mark.parametrize(
    "query", [each for each in named_queries() if each.name != "overruled"], ids=lambda each: each.name
)
def test_every_named_query_is_listed_and_answered(client, query):
    """`overruled` needs a person's decisions, and is tested with those."""
    address = f"/questions/{query.name}"
    assert client.texts("/questions", f"//a[@href='{address}']") == [query.question]
    given = {parameter.name: EXAMPLES[parameter.name] for parameter in query.parameters if parameter.required}
    assert client.page(address, query_string=given).xpath("//tbody/tr")


def test_an_answer_has_its_caveat_and_leads_on_to_the_articles(client):
    assert "Only linked articles" in client.texts("/questions/class?class=river", "//p[@class='caveat']")[0]
    addresses = client.page("/questions/class?class=watercourse").xpath("//tbody//a/@href")
    assert {"/article/first/aar", "/concept/Q1675", "https://www.wikidata.org/wiki/Q1675"} <= set(addresses)


def test_a_mistyped_parameter_gets_a_suggestion_beside_the_form(client):
    page = client.page("/questions/names?concept=anchro", 400)
    assert "did you mean anchor" in page.xpath("string(//p[@role='alert'])").lower()
    assert page.xpath("//input[@name='concept']/@value") == ["anchro"]


def test_an_answer_is_narrowed_and_sorted_in_page_and_download(client):
    address = "/questions/articles?only-edition=ladies&sort=-headword"
    headwords = ["Anker", "Adam", "Adam", "Abel, Clara"]
    assert client.texts(address, "//tbody/tr/td[2]") == headwords
    assert [row["headword"] for row in rows(client.get(f"{address}&format=csv"))] == headwords


def test_a_long_answer_comes_in_pages(client, monkeypatch):
    monkeypatch.setattr("kg.web.tables.PAGE_ROWS", 6)
    assert [len(client.texts(f"/questions/articles?page={page}", "//tbody/tr")) for page in (1, 2, 3, 99)] == [
        6,
        6,
        2,
        2,
    ]


def test_text_stays_text_in_a_spreadsheet(client):
    client.page("/questions/articles")
    asked = client.post("/sparql.csv", data={"query": "SELECT ?text { [] kg:headword 'ZEBRA' ; kg:text ?text }"})
    for reply in (client.get("/questions/articles?format=csv"), asked):
        assert rows(reply)[-1]["text"].startswith("'=ZEBRA")


def test_the_overview_is_worked_out_once(client, overview, monkeypatch):
    monkeypatch.setattr(WorkerPool, "run", lambda *_: pytest.fail("a chart was worked out again"))
    assert client.page("/overview").xpath("//figure/@id") == overview.xpath("//figure/@id") == list(CHARTS)


@pytest.mark.parametrize("name", CHARTS)
def test_a_chart_downloads_with_its_title_and_its_data(client, overview, name):
    drawing = etree.fromstring(client.get(f"/overview/{name}.svg").data)
    assert drawing.xpath("string(svg:text)", namespaces=SVG) == overview.xpath(f"string(//figure[@id='{name}']/h2)")
    assert {row["edition"] for row in rows(client.get(f"/overview/{name}.csv"))} & {"first", "second", "ladies"}


def test_what_lies_outside_the_files_is_not_counted_as_a_loss(client, overview):
    lost = {(row["edition"], row["against"]): row for row in rows(client.get("/overview/changes.csv"))}
    assert lost["second", "ladies"]["outside coverage"] == "2"
    assert lost["first", "second"]["mentioned inside another article"] == "1"


def test_the_share_of_women_shows_the_unknown_and_the_denominator(overview):
    texts = [text.text_content() for text in overview.xpath("//figure[@id='women']//text")]
    assert texts[-6:-1] == ["3 biographies", "too few to tell", "women: 1", "unknown: 1", "men: 1"]


def test_places_stand_by_their_coordinates(overview):
    dots = {dot.findtext("title"): dot for dot in overview.xpath("//figure[@id='places']//circle")}
    river, city = dots["AAR"], dots["NEW-YORCK"]
    assert float(city.get("cx")) < float(river.get("cx"))
    assert float(city.get("cy")) > float(river.get("cy"))


def test_the_overview_can_keep_to_one_series(client):
    assert "ladies" not in client.page("/overview?series=Cyclopaedia").text_content()
    assert {row["edition"] for row in rows(client.get("/overview/kinds.csv?series=Cyclopaedia"))} == {"first", "second"}


def test_a_slow_answer_says_so_and_comes_later(workbench, world, monkeypatch):
    monkeypatch.setattr("kg.web.pages.questions.WAIT_SECONDS", 0)
    with workbench(world) as client:
        first = client.get("/questions/editions")
        assert (first.status_code, "Still working" in first.text) == (202, True)
        assert client.texts("/questions/editions", "//tbody/tr/td[1]") == ["first", "second", "ladies"]


def test_the_answer_asked_for_longest_ago_makes_room(world, monkeypatch):
    monkeypatch.setattr("kg.web.cache.MAX_ANSWERS", 2)
    graph, futures = kg.open(world), []
    with closing(AnswerCache(world)) as answers:
        for name in ("editions", "women", "editions", "kinds", "editions", "women"):
            futures.append(answers.submit(graph, kg.Graph.query, name))
            futures[-1].result()
    assert futures[0] is futures[2] is futures[4]
    assert futures[1] is not futures[5]
