"""The pages in Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kg.graph.writer import write_graph
from kg.web.guards import NAME_COOKIE

PAGES = (
    *("", "search?q=a", "concept/Q168432", "word/en/anchor", "article/second/anchor", "edition/first"),
    *("overview", "questions", "questions/divisions", "review", "review/decisions", "sparql"),
)

expect.set_options(timeout=30_000)


@pytest.fixture
def page(browser, server):
    """Any error in a script, and any breach of the content policy, fails the test."""
    with browser.new_context(base_url=server.url, permissions=["clipboard-read", "clipboard-write"]) as context:
        context.add_cookies([{"name": NAME_COOKIE, "value": "Ada", "url": server.url}])
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        yield page
    assert errors == []


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_word_is_found_as_it_is_typed_and_opened_by_keyboard(page):
    page.goto("questions")
    page.keyboard.press("/")
    page.keyboard.type("new-y")
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text("new york")


def test_marks_can_be_turned_off_and_a_citation_copied(page):
    page.goto("concept/Q168432")
    expect(page.locator(".text del").first).to_be_visible()
    page.keyboard.press("m")
    assert page.locator(".text").nth(1).inner_text() == "ANCHOR, an iron to hold a ship."
    page.get_by_role("button", name="Copy citation").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "A Cyclopædia (1771), s.v. “ANCHOR”."


def test_a_long_text_is_folded_and_its_changes_are_stepped_through(page, serve, contents, tmp_path):
    def lengthened(article):
        text = "The river runs on. " * 200 + article.text
        return replace(article, text=text, divisions=(replace(article.divisions[0], end=len(text)),))

    articles = [lengthened(article) if article.id == "aar" else article for article in contents.articles]
    write_graph(replace(contents, articles=articles), tmp_path / "graph")
    with serve(folder=tmp_path / "graph") as server:
        page.goto(f"{server.url}concept/Q1675")
        expect(page.locator(".text ins")).not_to_be_in_viewport()
        page.get_by_role("button", name="Show change 1 of 1").click()
        expect(page.locator(".text ins")).to_be_in_viewport()


def test_an_example_line_before_the_editor(page):
    page.goto("sparql")
    page.get_by_role("link", name="Which edition copied from which?").click()
    page.wait_for_load_state()
    page.get_by_label("Query").focus()
    press(page, "Control+Enter")
    expect(page.locator("#answer tbody td").first).to_have_text("first")


def test_every_page_fits_a_narrow_screen_and_needs_no_other_host(page, server):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    for address in PAGES:
        page.goto(address)
        expect(page.locator(".working")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
    assert all(url.startswith(server.url) for url in requested)
    assert any(url.endswith(".otf") for url in requested)
