"""Every number in a table or a chart leads to the rows that it counts, and they agree."""

import lxml.html

from tests.kg.web.counts import check_counts, in_charts, in_table


def test_the_counts_of_a_small_world_lead_to_their_rows(client):
    followed, faults = check_counts(client, (1771, 1810, 1834), ["Cyclopaedia"])
    assert faults == []
    summaries = "editions coverage overlap kinds women centuries fields regions meridians classes central reuse"
    assert {"/overview", "/overview?series=Cyclopaedia", *(f"/questions/{name}" for name in summaries.split())} <= set(
        followed
    )


def test_a_number_without_a_link_is_found():
    page = lxml.html.fromstring(
        "<main><figure id='new'><svg><text>In 1771: <a href='/a'>1,020</a> of 2,000 (51%)</text></svg></figure>"
        "<table class='answer'><tr><th>year</th><th>poets</th></tr>"
        "<tbody><tr><td class='number'>1771</td><td class='number'>7</td></tr></tbody></table></main>"
    )
    assert [found[1:] for found in in_charts(page, [1771])] == [(1020, "/a"), (2000, "")]
    assert list(in_table(page)) == [("poets", 7, "")]


def test_each_charts_details_keep_to_the_chosen_series(client):
    for address in client.page("/overview?series=Cyclopaedia").xpath("//a[.='The details']/@href"):
        assert "Cyclopaedia" in address
        assert "ladies" not in client.page(address).xpath("string(//tbody)"), address


def test_a_form_offers_what_the_graph_has_and_shows_what_was_asked(client):
    lives = client.page("/questions/lives?edition=1834&only-series=Cyclopaedia")
    assert lives.xpath("//select[@name='century']/option/@value") == ["", "18", "unknown"]
    assert lives.xpath("//option[@selected]/@value | //input[@name='only-series']/@value") == ["ladies", "Cyclopaedia"]
    assert "none with series Cyclopaedia" in lives.xpath("normalize-space(//p[@role='status'])")
    assert "1771, 1810, 1834" in client.texts("/questions/changes", "//label[input/@name='since']")[0]


def test_a_heading_sorts_upwards_first(client):
    (first,) = client.page("/questions/articles").xpath("//th/a[.='headword']/@href")
    (second,) = client.page(f"/questions/articles{first}").xpath("//th/a[.='headword']/@href")
    assert (first, second) == ("?sort=headword", "?sort=-headword")
