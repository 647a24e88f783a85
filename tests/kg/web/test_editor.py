"""The SPARQL page: what it shows, and its editor in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.kg.web.test_browser import page, press  # noqa: F401

# ruff: noqa: F811

YEARS = "SELECT ?year { [] kg:articleCount [] ; kg:year ?year } ORDER BY ?year"


def query_on(client, address):
    return client.page(address).xpath("string(//textarea)")


def rows_of(client, query):
    return client.page("/sparql", query_string={"query": query}).xpath("//section//tbody/tr")


def write(page, text):
    page.goto("sparql")
    page.get_by_label("Query").focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def test_every_example_that_is_offered_gives_rows(client):
    while (listing := client.page("/sparql")).xpath("//nav/p[contains(., 'still being tried')]"):
        pass
    addresses = listing.xpath("//nav[@aria-label='Examples']//a/@href")
    assert {"?example=concept", "?example=class", "?example=evidence"} <= set(addresses)
    for address in addresses:
        assert rows_of(client, query_on(client, f"/sparql{address}")), address


def test_an_example_takes_the_values_and_facets_of_a_question(client):
    query = query_on(client, "/sparql?example=divisions&edition=1834&only-kind=person")
    assert [row.xpath("normalize-space(td[2])") for row in rows_of(client, query)] == ["abel", "Adam 1", "Adam 2."]


def test_a_value_that_the_graph_lacks_is_reported(client):
    problem = client.page("/sparql?example=divisions&edition=third", 400).xpath("string(//*[@role='alert'])")
    assert problem.startswith("The graph has no edition 'third'")


def test_an_empty_answer_names_the_terms_that_match_nothing(client):
    address = "/sparql?query=SELECT * { ?a kg:hedword ?b ; kg:gap ?c }"
    assert client.texts(address, "//section/p") == [
        "The graph's vocabulary has no term kg:hedword; did you mean kg:headword?",
        "This graph has no triple with kg:gap.",
    ]


def test_a_query_that_has_run_has_an_address_that_gives_its_answer(page):
    write(page, f"# Years & <more>\n{YEARS}")
    press(page, "Control+Enter")
    page.get_by_role("button", name="Copy the address").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    address = page.evaluate("navigator.clipboard.readText()")
    page.goto("questions")
    page.goto(address)
    expect(page.locator("#answer td")).to_have_text(["1771", "1810", "1834"])
    expect(page.locator("#answer td").first).to_be_in_viewport()
    expect(page.locator(".ace_line").first).to_have_text("# Years & <more>")


def test_a_query_too_long_for_an_address_still_runs(page):
    write(page, f"{YEARS} # {'long ' * 2000}")
    press(page, "Control+Enter")
    expect(page.locator("#answer td")).to_have_count(3)
    expect(page.locator("#answer")).to_contain_text("too long for an address")


@pytest.mark.parametrize(("typed", "whole"), [("kg:headw", "kg:headword"), ("opti", "OPTIONAL"), ("?ye", "?year")])
def test_terms_keywords_and_variables_are_completed(page, typed, whole):
    write(page, "SELECT ?year { ")
    page.keyboard.type(typed)
    expect(page.locator(".ace_autocomplete .ace_selected")).to_contain_text(whole)
    # The list follows the typing a moment late, and Enter replaces only as many letters as it has seen.
    expect(page.locator(".ace_selected .ace_completion-highlight")).to_have_text(typed, ignore_case=True)
    page.keyboard.press("Enter")
    expect(page.locator("[name=query]")).to_have_value(f"SELECT ?year {{ {whole}")


def test_the_keyboard_gets_out_of_the_editor(page):
    write(page, YEARS)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run")).to_be_focused()


def test_an_error_is_shown_at_its_line(browser, server):
    with browser.new_page(base_url=server.url) as own_page:
        write(own_page, "SELECT * {\n  ?a kg:year ?b\n  ?a kg:series ?c }")
        press(own_page, "Control+Enter")
        expect(own_page.get_by_role("alert")).to_contain_text("a dot is missing before it")
        expect(own_page.locator(".fault mark")).to_have_text("?a")
        expect(own_page.locator(".ace_gutter-cell.ace_error")).to_have_text("3")
