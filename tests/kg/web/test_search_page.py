"""The page of search results."""

import csv
import io
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.kg.web.test_browser import page, press  # noqa: F401

# ruff: noqa: F811

MATCHES = "//ol[@class='concordance']//mark"


def test_the_text_is_searched_below_the_headwords(client):
    assert client.texts("/search?q=anchor", "//main//h2") == ["Headwords", "In the text"]
    assert client.texts("/search?q=ships", MATCHES) == ["ship"] * 3
    assert "vol. 2, p. 214" in client.texts("/search?q=ships", "//cite")[1]


def test_a_word_that_the_text_has_gets_no_suggestion(client):
    assert "Did you mean" not in client.texts("/search?q=brandy", "//main")[0]


def test_a_line_leads_to_its_place_in_the_article(client):
    (address,) = client.page('/search?q="wall as"').xpath("//ol[@class='concordance']//a/@href")
    assert client.texts(address, "//*[@id='passage']") == ["wall, as"]


@pytest.mark.parametrize("address", ["/search?q=a", "/search?q=a&kind=person", "/search?q=hold+ship"])
def test_every_number_leads_to_the_lines_that_it_counts(client, address):
    links = client.page(address).xpath("//td[@class='base']/a | //p[@class='facet']/a[small]")
    assert len(links) > len(client.texts(address, "//td[@class='base']")) > 0
    for link in links:
        count = int(re.findall(r"\d+", link.text_content())[-1])
        assert len(client.texts(urljoin(address, link.get("href")), MATCHES)) == count


def test_pages_and_download_have_the_same_lines(client, monkeypatch):
    monkeypatch.setattr("kg.web.pages.search.PAGE_LINES", 2)
    reply = client.get("/search?q=ship+an&format=csv")
    rows = list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))
    paged = [match for page in range(1, len(rows)) for match in client.texts(f"/search?q=ship+an&page={page}", MATCHES)]
    assert len(rows) > 4
    assert paged[: len(rows)] == [row["match"] for row in rows]
    assert (reply.mimetype, reply.data[:3]) == ("text/csv", b"\xef\xbb\xbf")


def test_the_charts_counts_can_be_downloaded(client):
    address = "/search?q=ships&edition=first"
    (link,) = client.page(address).xpath("//caption/a/@href")
    rows = csv.DictReader(io.StringIO(client.get(urljoin(address, link)).data.decode("utf-8-sig")))
    charted = [re.findall(r"\d+", text) for text in client.texts(address, "//td[@class='base']")]
    assert [[row["lines"], row["words"]] for row in rows] == charted
    assert [lines for lines, _ in charted] == ["1", "1", "1"]


def test_a_miss_says_for_each_edition_whether_the_files_reach_so_far(client):
    sentences = client.texts("/search?q=camel", "//dd")
    assert ["outside the files" in sentence for sentence in sentences] == [False, False, True]


def test_what_is_typed_stays_text(client):
    page = client.page("/search", query_string={"q": '<script>"ship', "form": "<script>"})
    assert not page.xpath("//main//script")
    assert page.xpath("//h1/text()") == ['<script>"ship']


def test_a_search_that_cannot_be_answered_says_why(client):
    (problem,) = client.page("/search?q=brandy&edition=third", status=400).xpath("//p[@class='problem']/text()")
    assert problem.startswith("The graph has no edition 'third'")


@pytest.mark.parametrize("item", ["Q999", "q999", "https://www.wikidata.org/wiki/Q999"])
def test_an_item_that_no_article_is_linked_to_is_not_found(client, item):
    assert "linked to the Wikidata item Q999" in client.page(f"/search?q={item}", status=404).text_content()


def test_lines_come_below_the_headwords_as_a_word_is_typed(page):
    page.goto("questions")
    page.get_by_role("combobox").fill("anchor")
    expect(page.locator(".in-text mark").first).to_have_text("ANCHOR")
    expect(page.get_by_role("option").first).not_to_contain_text("In the text")
    page.get_by_role("combobox").fill("ships")
    expect(page.get_by_role("option").first).to_have_text("In the text3 lines in 3 articles")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    press(page, "Enter")
    expect(page.locator("#passage")).to_have_text("ship")


def test_on_a_phone_the_chart_narrows_the_lines_and_the_download_keeps_to_them(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("search?q=ships")
    page.locator(".frequencies tr", has_text="second").get_by_role("link").click()
    expect(page.locator(".concordance mark")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all as CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [(row["edition"], row["match"]) for row in rows] == [("second", "ship")]
