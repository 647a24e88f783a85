import shutil
from dataclasses import replace

import pytest
import rdflib
from rdflib.namespace import SKOS

from kg.graph.iris import BASE
from kg.graph.writer import write_graph

ANCHOR, RIVER = "/concept/Q168432", "/concept/Q1675"


@pytest.mark.parametrize(
    ("typed", "word"), [("new-yor", "new%20york"), ("New York City", "new%20york"), ("ANK", "anchor")]
)
def test_search_finds_a_word_by_its_old_and_its_modern_name(client, typed, word):
    assert [hit["href"] for hit in client.get("/search.json", query_string={"q": typed}).json] == [f"/word/en/{word}"]


def test_a_mistyped_word_gets_a_suggestion(client):
    assert "ZEBRA" in client.texts("/search?q=zebar", "//main//a")


def test_a_wikidata_id_leads_to_its_concept(client):
    assert client.texts("/search?q=Q1675", "//h1") == ["Aare"]


def test_a_concept_shows_its_articles_in_time_order(client):
    assert client.texts(ANCHOR, "//h2/span") == ["1771", "1810–1812", "1834"]
    assert client.texts(ANCHOR, "//article/h3/a") == ["ANCHOR", "ANCHOR", "Anker"]
    assert client.page(ANCHOR).xpath("//a[@class='outward']/@href") == [
        "https://en.wikipedia.org/wiki/Anchor",
        "https://www.wikidata.org/wiki/Q168432",
    ]


def test_an_added_figure_is_marked_and_a_misread_letter_is_not(client):
    assert client.texts(RIVER, "//article//ins | //article//del") == ["It is 180 miles long."]


def test_a_stub_is_not_shown_as_a_loss_of_text(client):
    assert not client.texts("/concept/Q60", "//article//del")
    assert "the matter stands elsewhere" in client.texts("/concept/Q60", "//article/p")[1]


def test_the_reasons_for_an_absence_are_told_apart(client):
    (mention,) = client.texts("/concept/en:Amphitryon", "//li[2]/p")
    assert mention.startswith("Mentioned inside another article, AMPHITHEATRE")
    assert "AMPHITRYON, the husband of Alcmena" in mention
    assert client.texts("/concept/second/zebra.1", "//p[@class='gap']/b") == [
        "Not found.",
        "Outside the files' coverage.",
    ]


def test_a_link_comes_with_its_confidence_evidence_and_rivals(client):
    why = client.texts(ANCHOR, "//details")[2]
    reasons = "For Anchor: The article's “Anker” may be the page's “Anchor”.", "Against Anchor: Their dates differ."
    for part in ("55%", "doubtful", *reasons, "Shared words. Kind.", "plate (30%)"):
        assert part in why


def test_articles_that_no_link_joins_show_how_surely_they_were_matched(workbench, contents, tmp_path):
    concepts = tuple(replace(each, target=None) for each in contents.alignment.concepts)
    write_graph(replace(contents, alignment=replace(contents.alignment, concepts=concepts)), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        assert client.texts("/concept/first/aar.1", "//p[@class='matched']") == [
            "Matched with 1771 by name and text 98%"
        ]


def test_ids_with_slashes_and_signs_have_pages(workbench, contents, tmp_path):
    senses = tuple(replace(sense, word=f"{sense.word}/?#%ä:") for sense in contents.alignment.senses)
    write_graph(replace(contents, alignment=replace(contents.alignment, senses=senses)), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        assert client.texts(client.get("/search.json?q=zebra").json[0]["href"], "//h1") == ["zebra/?#%ä:"]


def test_the_citation_names_author_work_volume_and_page(client):
    citation = client.page(ANCHOR).xpath("//@data-copy")[1]
    assert citation == "J. R., A Cyclopædia, enlarged (1810–1812), vol. 2, p. 214, s.v. “ANCHOR”."


def test_a_concept_can_keep_to_one_series(client):
    assert client.page(ANCHOR).xpath("//p[@class='caveat']/a/@href") == ["?series=Cyclopaedia"]
    assert client.texts(f"{ANCHOR}?series=Cyclopaedia", "//h2/span") == ["1771", "1810–1812"]


def test_a_word_has_a_lane_for_each_sense(client):
    lanes = [row.xpath("td/@data-state") for row in client.page("/word/en/anchor").xpath("//tbody/tr")]
    assert lanes == [
        ["old", "old", "old"],
        ["old", "unattested", "unattested"],
        ["same word, other concept", "novel", "unattested"],
        ["", "", ""],
    ]


def test_a_gain_names_the_edition_that_it_is_measured_against(client):
    assert "Novel in 1810, measured against first." in client.texts("/word/en/anchor", "//section//p")


def test_within_a_series_a_sense_is_not_novel_against_another_work(workbench, contents, tmp_path):
    first, second, ladies = contents.editions
    editions = (replace(first, series=None), second, replace(ladies, series=second.series))
    write_graph(replace(contents, editions=editions), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        lanes = client.page("/word/en/anchor?series=Cyclopaedia").xpath("//tbody/tr")
    assert lanes[1].xpath("td/@data-state") == ["same word, other concept"] * 2
    assert lanes[2].xpath("td/@data-state") == ["old", "unattested"]


def test_a_quotation_marks_the_word(client):
    assert client.texts("/word/en/anchor", "//q[mark]") == ["She is the anchor of the house."]
    assert client.texts("/word/en/anchor", "//q/mark") == ["anchor"]


def test_every_link_on_the_pages_leads_somewhere(client):
    seen, pending = {"/"}, ["/", "/search?q=a"]
    while pending:
        for address in client.page(pending.pop()).xpath("//a/@href[starts-with(., '/')]"):
            address = address.partition("#")[0]
            if address not in seen and not address.startswith(("/overview", "/questions/", "/ontology")):
                seen.add(address)
                pending += [] if "format=turtle" in address else [address]
    assert {"/article/ladies/Adam%202.", "/edition/ladies", "/concept/en:Anchor%20plate", "/review"} <= seen


@pytest.mark.parametrize("mimetype", ["text/turtle", "application/n-triples", "application/ld+json"])
def test_a_resource_resolves_as_rdf(client, mimetype):
    reply = client.get(RIVER, headers={"Accept": mimetype})
    triples = rdflib.Graph().parse(data=reply.text, format=mimetype)
    assert (reply.mimetype, reply.vary.to_header()) == (mimetype, "Accept")
    assert str(triples.value(rdflib.URIRef(BASE + RIVER[1:]), SKOS.prefLabel)) == "Aare"


@pytest.mark.parametrize(
    ("address", "heading"),
    [
        ("/concept/first/aar.1", "Aare"),
        ("/division/second/anchor.2", "ANCHOR"),
        ("/sense/first/anchor.2", "anchor"),
        ("/link/first/aar.1", "link/first/aar.1"),
        ("/dataset", "dataset"),
    ],
)
def test_every_kind_of_resource_has_a_page(client, address, heading):
    assert client.texts(address, "//h1") == [heading]


@pytest.mark.parametrize(
    "address", ["/concept/Q1", "/word/en", "/article/first/%00", "/edition/x/y/z", "/a//b", "/%ff"]
)
def test_an_unknown_address_says_so(client, address):
    assert client.page(address, 404).xpath("//h1/text()") == ["Not here"]


def test_markup_in_an_article_stays_text(workbench, contents, tmp_path):
    markup = '<b id="x">&amp; {{ 7*7 }}</b>'
    articles = [
        replace(article, headword=markup, text=markup.ljust(len(article.text))) if article.id == "aar" else article
        for article in contents.articles
    ]
    editions = [replace(edition, title=markup) for edition in contents.editions]
    write_graph(replace(contents, articles=articles, editions=editions), tmp_path / "graph")
    with workbench(tmp_path / "graph") as client:
        for address in ("/", RIVER, "/word/en/aar", "/article/first/aar", "/review?edition=first&entry=aar"):
            page = client.page(address)
            assert markup in page.text_content()
            assert not page.xpath("//*[@id='x']")


def test_a_rebuild_is_picked_up_by_pages_and_queries(workbench, contents, tmp_path):
    def titled(title):
        return replace(contents, editions=[replace(edition, title=title) for edition in contents.editions])

    def seen():
        asked = client.get("/sparql", query_string={"query": "SELECT ?t { [] kg:year 1771 ; dcterms:title ?t }"})
        return {
            *client.texts("/edition/first", "//h1"),
            *client.texts("/questions/editions", "//tbody/tr/td[2]"),
            asked.json["results"]["bindings"][0]["t"]["value"],
        }

    write_graph(titled("One"), folder := tmp_path / "graph")
    with workbench(folder) as client:
        assert seen() == {"One"}
        shutil.rmtree(folder)
        assert seen() == {"One"}
        write_graph(titled("Two"), folder)
        assert seen() == {"Two"}
        write_graph(titled("Three"), folder)
        assert seen() == {"Three"}


def test_a_word_typed_in_another_case_leads_to_its_page(client):
    reply = client.get("/word/en/Anchor", headers={"Accept": "text/html"})
    assert (reply.status_code, reply.location) == (303, "/word/en/anchor")
    assert client.get("/word/en/Anchor", headers={"Accept": "text/turtle"}).status_code == 404
    client.page("/word/de/Anchor", 404)
