"""An article's page, and an edition in the book's order."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from align.records import StatementKey, StatementObject
from ingest.records import DivisionKey, Gap, Reference, Statement
from kg.graph.writer import write_graph

YORK, ANCHOR = "/article/first/york", "/article/first/anchor"
REFERENCES = (
    Reference("Aar", "aar", (34, 37)),
    Reference("America", None, (21, 28)),
)


@pytest.fixture(scope="module")
def reader(workbench, contents, tmp_path_factory):
    """The small world, with references that have their places, and with a gap."""
    articles = [
        replace(article, references=REFERENCES) if (article.edition, article.id) == ("first", "york") else article
        for article in contents.articles
    ]
    first, *others = contents.editions
    editions = (replace(first, gaps=(Gap("ANCHOR", "NEW-YORCK", "pages are lost"),)), *others)
    write_graph(replace(contents, articles=articles, editions=editions), folder := tmp_path_factory.mktemp("a") / "g")
    with workbench(folder) as client:
        yield client


def test_a_reference_is_a_link_where_it_stands(reader):
    (text,) = reader.page(YORK).xpath("//div[@class='text']")
    assert text.text_content() == "NEW-YORCK, a town of America. See Aar."
    assert [(link.text, link.get("href")) for link in text.xpath("a")] == [("Aar", "/article/first/aar")]
    assert [(dead.text, dead.get("title")) for dead in text.xpath("span")] == [
        ("America", "The files have no article under this headword")
    ]


def test_a_word_page_has_the_links_too(reader):
    assert reader.texts("/word/en/new%20york", "//div[@class='text']/a") == ["Aar"]


@pytest.mark.parametrize(
    ("address", "marks"),
    [
        (f"{YORK}?at=13-17", ["town"]),
        (f"{YORK}?at=29-36", ["See ", "Aa"]),
        (f"{ANCHOR}?at=29-47", ["ship.", "2. A measure"]),
        (f"{ANCHOR}?at=34-37", ["2."]),
        ("/article/second/zebra?at=41-43", ["\U0001f993."]),
    ],
)
def test_a_passage_is_marked_across_links_and_divisions(reader, address, marks):
    page = reader.page(address)
    assert [mark.text_content() for mark in page.xpath("//mark")] == marks
    assert page.xpath("//*[@id='passage']") == page.xpath("//mark")[:1]


@pytest.mark.parametrize("at", ["5-900", "9-3", "4-4", "x", "-1-4", "1-" + "9" * 5000])
def test_a_passage_that_the_text_lacks_is_reported(reader, at):
    page = reader.page(f"{YORK}?at={at}")
    assert not page.xpath("//mark")
    assert "nothing is marked" in page.xpath("string(//*[@role='alert'])")


def test_a_statement_is_the_editions_claim_and_leads_to_its_words(reader):
    page = reader.page("/article/ladies/Adam%201")
    assert page.xpath("//aside//h2/text() | //aside//dt/text()") == ["This edition states", "Subject", "Born"]
    (address,) = page.xpath("//aside//dt[.='Born']/following-sibling::dd//a[q]/@href")
    assert reader.texts(address, "//mark") == ["Adam, a painter; he was born in 1700."]
    assert reader.get("/statement/ladies/Adam%201.1/born/1700").location == address


def test_the_kind_is_said_in_a_sentence(reader):
    assert reader.texts(YORK, "//p[@class='kind']") == ["The article is taken to be about a place."]
    assert reader.texts(ANCHOR, "//p[@class='kind']")[1].startswith("Part 2 of 2 is taken to be about something abs")


def test_a_recovered_article_names_the_one_that_held_it(reader):
    assert reader.texts("/article/first/alkahest", "//h1/following-sibling::p[1]/a") == ["AAR"]


def test_an_edition_is_read_from_article_to_article_in_the_order_of_its_files(workbench, contents, tmp_path):
    write_graph(replace(contents, articles=contents.articles[::-1]), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        headwords, following = [], client.page("/contents?edition=second").xpath("//ol/li/a/@href")[:1]
        while following:
            page = client.page(following[0])
            headwords += page.xpath("//h1/text()")
            following = page.xpath("//a[@rel='next']/@href")
    assert headwords == ["ZEBRA", "NEW YORK", "ANCHOR", "AMPHITHEATRE", "AAR"]
    assert page.xpath("//a[@rel='prev']/text()") == ["AMPHITHEATRE"]


def test_a_gap_is_shown_between_its_neighbours(reader):
    assert reader.texts(ANCHOR, "//nav[@class='neighbours']/p") == [
        "Before AMPHITRYON",
        "4 of 5",
        "After, past a gap in the files NEW-YORCK",
    ]
    assert reader.texts("/contents?edition=first", "//ol/li")[4] == "The files have a gap here. Pages are lost."


@pytest.mark.parametrize(
    ("place", "first"),
    [("headword=amph", "AMPHITRYON"), ("headword=Bee", "NEW-YORCK"), ("headword=zz", "NEW-YORCK"), ("from=-4", "AAR")],
)
def test_the_book_opens_at_a_headword_or_where_it_would_stand(reader, place, first):
    assert reader.texts(f"/contents?edition=first&{place}", "//ol/li/a")[0] == first


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("/concept/Q999", "No article is linked to the Wikidata item Q999."),
        ("/article/first/eel", "The edition first has no article with the id “eel”."),
        ("/article/third/aar", "The graph has no edition “third”. It has first, second, ladies."),
        ("/contents?edition=third", "The graph has no edition “third”."),
        ("/word/en/eel", "No article has the headword “eel”."),
    ],
)
def test_what_the_graph_lacks_is_not_found_with_a_reason(reader, address, reason):
    assert reader.page(address, 404).xpath("string(//*[@role='alert'])").startswith(reason)


def test_a_graph_of_format_1_shows_its_articles_and_says_that_their_order_needs_a_build(workbench, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "graph" / "format-1", tmp_path / "graph")
    with workbench(folder) as client:
        row = client.get("/sparql", query_string={"query": "SELECT * { ?a kg:text ?text } ORDER BY ?a LIMIT 1"}).json
        iri, text = (row["results"]["bindings"][0][name]["value"] for name in ("a", "text"))
        address = iri.removeprefix("https://encyclograph.example")
        assert client.texts(f"{address}?at=0-3", "//mark") == [text[:3]]
        assert "Build the graph again" in client.page(address).text_content()
        assert "not known until the graph is built again" in client.texts(f"/edition/{address.split('/')[2]}", "//dd")
        assert "Build it again" in client.page(f"/contents?edition={address.split('/')[2]}").text_content()


@pytest.mark.parametrize(
    ("text", "references", "remark", "marked"),
    [
        ("AMPHITHEATRE, a round building. AMPHITRYON, the husband of Alcmena.", (), "run into", "AMPHITRYON"),
        ("AMPHITHEATRE, a round building.\nAmphitryon, the husband of Alcmena.", (), "run into", "Amphitryon"),
        ("AMPHITHEATRE, a round building, in which Amphitryon, a play, is on.", (), None, "Amphitryon"),
        ("AMPHITHEATRE, a round building. Amphitryon, a play, was given here.", (), None, "Amphitryon"),
        ("AMPHITHEATRE, a round building, in which Amphitrion is given.", (), "spelt otherwise", "Amphitrion"),
        (
            "AMPHITHEATRE, a round building. See AMPHITRYON, and also elsewhere.",
            (Reference("Amphitryon", None, (36, 46)),),
            "sends the reader",
            "AMPHITRYON",
        ),
    ],
)
def test_a_mention_is_called_a_run_in_article_only_if_it_looks_like_one(
    workbench, contents, tmp_path, text, references, remark, marked
):
    articles = [
        replace(one, text=text, references=references) if one.id == "arena" else one for one in contents.articles
    ]
    write_graph(replace(contents, articles=articles), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        (note,) = client.page("/concept/en:Amphitryon").xpath("//li[2]/p[@class='gap']")
        remarks = [
            words for words in ("run into", "sends the reader", "spelt otherwise") if words in note.text_content()
        ]
        assert remarks == [remark] * bool(remark)
        assert client.texts(note.xpath("a[q]/@href")[0], "//mark") == [marked]


def test_the_object_of_a_statement_is_a_link_where_it_stands(workbench, contents, tmp_path):
    key = DivisionKey("first", "york", 1)
    statement = Statement("located_in", "America", 11, 28, 0.9)
    articles = [
        replace(one, divisions=(replace(one.divisions[0], statements=(statement,)),))
        if one.divisions[0].key == key
        else one
        for one in contents.articles
    ]
    named = StatementObject(StatementKey(key, "located_in", "America"), contents.alignment.concepts[0])
    alignment = replace(contents.alignment, objects=(named,))
    write_graph(replace(contents, articles=articles, alignment=alignment), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        links = client.page(YORK).xpath("//div[@class='text']/a | //dd/a[not(@class)]")
    assert [(link.text, link.get("href")) for link in links] == [("America", "/concept/Q1675")] * 2


def test_what_was_read_can_be_corrected_from_the_article(reader):
    assert reader.page("/article/ladies/abel").xpath("//a[@class='overrule']/@href") == [
        "/review/reading?edition=ladies&entry=abel&number=1",
        "/review/reading?edition=ladies&entry=abel&number=1&property=kind&value=person#chosen",
    ]
    assert (
        "property=born&value=1700"
        in reader.page("/article/ladies/Adam%201").xpath("//dd/a[@class='overrule']/@href")[-1]
    )


def test_a_sense_leads_to_its_place_on_the_words_page(reader):
    assert reader.get("/sense/first/anchor.2").location == "/word/en/anchor#sense-2"


def test_a_plain_resource_says_what_it_is_and_what_leads_to_it(reader):
    assert reader.texts("/link/first/aar.1", "//p[@class='measure']")[0].startswith("This is a kg:Link. ")
    assert reader.texts("/link/first/aar.1", "//dl[2]/*") == ["kg:link", "division/first/aar.1"]
