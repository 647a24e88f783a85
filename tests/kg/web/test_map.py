"""The map in Chromium, and the charts of lives and fields."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.gazetteers import build_gazetteers

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return build_gazetteers(tmp_path_factory.mktemp("gazetteers")).folder


@pytest.fixture(scope="module")
def open_map(browser, serve, folder):
    """Any error in a script, and any request to another host, fails the test."""

    @contextmanager
    def opened(address="map", **device):
        with browser.new_context(base_url=server.url, **device) as context:
            page, faults = context.new_page(), []
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda message: faults.append(message.text))
            page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
            page.goto(address)
            expect(page.locator("#map-status")).to_contain_text("in view")
            page.locator("#map").scroll_into_view_if_needed()
            yield page
        assert faults == []

    with serve(folder=folder) as server:
        yield opened


def middle(page):
    box = page.locator("#map").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_map_zooms_pans_and_keeps_its_view_in_the_address(open_map):
    with open_map() as page:
        status, (x, y) = page.locator("#map-status"), middle(page)
        expect(status).to_have_text("6 of 6 places in view")
        page.mouse.move(x, y)
        page.mouse.wheel(0, -1000)
        expect(status).to_have_text("0 of 6 places in view")
        page.reload()
        expect(status).to_have_text("0 of 6 places in view")
        page.get_by_role("button", name="Show all places").click()
        expect(status).to_have_text("6 of 6 places in view")
        x, y = middle(page)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 400, y)
        page.mouse.up()
        expect(status).to_have_text(re.compile("[1-5] of 6 places in view"))


def test_the_map_switches_editions_and_shows_a_headword_as_text(open_map):
    with open_map() as page:
        page.get_by_label("Edition").select_option("paris")
        expect(page.locator("#map-status")).to_have_text("2 of 2 places in view")
        assert sorted(page.locator("#map-list a").all_inner_texts()) == ["ELMTON <b>", "OAKTON"]
        assert "edition=paris" in page.url


def test_on_a_phone_a_tapped_dot_leads_to_its_degrees_in_the_article(open_map):
    with open_map("map?headword=vienna", **PHONE) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.touchscreen.tap(*middle(page))
        expect(page.locator("#map-status")).to_have_text("1 article at this dot")
        expect(page.locator("#map-list")).to_contain_text("from Ferro")
        page.get_by_role("link", name="VIENNA").click()
        assert "Long. 34. 2. Lat. 48. 13" in "".join(page.locator("mark").all_inner_texts())


def test_each_count_of_the_charts_leads_to_as_many_rows(workbench, folder):
    with workbench(folder) as client:
        assert len(client.get("/map/places.geojson").json["features"]) == 6
        counts = client.page("/map").xpath("//td[@class='number']/a")
        counts += client.page("/overview").xpath("//figure[@id='centuries' or @id='fields']//svg//a")
        assert len(counts) > 12
        for link in counts:
            count = int((link.findtext(".//text") or link.text).removeprefix("of "))
            assert len(client.page(link.get("href")).xpath("//tbody/tr")) == count, link.get("href")
