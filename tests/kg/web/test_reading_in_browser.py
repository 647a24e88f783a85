"""Reading in Chromium: a long article on a phone, a graph with Wikidata's facts, and one with usages."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import kg
from kg.graph.writer import write_graph
from tests.kg.web.test_browser import page, press  # noqa: F401

# ruff: noqa: F811

PHONE, DESKTOP = {"width": 360, "height": 700}, {"width": 1280, "height": 800}
FILLER = "The cable runs out. " * 600
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>Lexikon</title></titleStmt>
<sourceDesc><bibl><date when="1850"/></bibl></sourceDesc></fileDesc></teiHeader>
<text xml:lang="{}"><body>{}</body></text></TEI>"""
ENTRY = """<entry xml:id="e{}"><form type="lemma"><term>{}</term></form><sense><def>{}</def></sense></entry>"""
GERMAN = {
    "Beethoven, Ludwig van": "deutscher Komponist, geb. 1770 zu Bonn, gest. 1827 zu Wien.",
    "Bonn": "Stadt am Rhein, mit einer Universität.",
    "Frankreich": "Staat in Westeuropa.",
    "Tours": "Stadt in Frankreich, an der Loire, Hauptstadt des Départements Indre-et-Loire.",
}


def write_work(file, language, articles):
    entries = "".join(ENTRY.format(number, *article) for number, article in enumerate(articles.items(), 1))
    file.write_text(TEI.format(language, entries), "utf-8")
    return file


@pytest.fixture(scope="module")
def long_article(serve, contents, tmp_path_factory):
    """Serve an article of two divisions, each of many screens."""

    def lengthened(article):
        first, second = (article.text_of(division) + FILLER for division in article.divisions)
        one, two = article.divisions
        divisions = replace(one, end=len(first)), replace(two, start=len(first), end=len(first + second))
        return replace(article, text=first + second, divisions=divisions)

    articles = [lengthened(one) if (one.edition, one.id) == ("first", "anchor") else one for one in contents.articles]
    write_graph(replace(contents, articles=articles), folder := tmp_path_factory.mktemp("long") / "graph")
    with serve(folder=folder) as server:
        yield f"{server.url}article/first/anchor"


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_headword_parts_and_citation_stay_in_reach(page, long_article, screen):
    page.set_viewport_size(screen)
    page.goto(long_article)
    page.get_by_text("2 parts").click()
    page.get_by_role("link", name="A measure of brandy").click()
    expect(page.locator(".running-head ol")).to_be_hidden()
    expect(page.locator("h1")).not_to_be_in_viewport()
    expect(page.locator(".running-head b")).to_be_in_viewport()
    head, text = page.locator(".running-head").bounding_box(), page.locator("#division-2").bounding_box()
    assert 0 <= text["y"] - (head["y"] + head["height"]) < 50
    page.get_by_text("Cite", exact=True).click()
    page.locator(".running-head").get_by_role("button", name="Copy citation").click()
    expect(page.get_by_role("button", name="Copied")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()") == "A Cyclopædia (1771), s.v. “ANCHOR”."


@pytest.mark.parametrize("fragment", ["", "#passage"])
def test_a_marked_passage_is_scrolled_to(page, long_article, fragment):
    page.set_viewport_size(PHONE)
    start = len("ANCHOR, an iron that holds a ship. " + FILLER + "2. A measure of ")
    page.goto(f"{long_article}?at={start}-{start + 6}{fragment}")
    expect(page.locator("mark")).to_have_text("brandy")
    expect(page.locator("mark")).to_be_in_viewport()
    expect(page.locator(".running-head b")).to_be_in_viewport()


def test_the_pages_of_an_edition_are_turned_by_keys(page):
    page.goto("edition/first")
    page.get_by_label("Headword").fill("amph")
    press(page, "Enter")
    page.get_by_role("link", name="AMPHITRYON").click()
    page.wait_for_load_state()
    press(page, "n")
    expect(page.locator("h1")).to_have_text("ANCHOR")
    page.wait_for_load_state()
    press(page, "p")
    expect(page.locator("h1")).to_have_text("AMPHITRYON")


def test_wikidatas_facts_stand_apart_from_the_editions_claims(page, serve, shared, run_kg, tmp_path):
    work = write_work(tmp_path / "lexikon.xml", "de", GERMAN)
    wikidata = shared / "wikimedia" / "wikidata-entities-excerpt.json.gz"
    built = run_kg("build", work, "-o", tmp_path / "graph", "--method", "lesk", "--wikipedia", wikidata)
    assert built.returncode == 0, built.stderr
    with serve(folder=tmp_path / "graph") as server:
        page.goto(f"{server.url}search?q=Q255")
        expect(page.locator(".facts")).to_contain_text("1770–1827")

        page.goto(f"{server.url}article/lexikon/e4")
        expect(page.get_by_role("link", name="Wikidata: Q288")).to_be_visible()
        expect(page.locator(".claims")).to_contain_text("Loire")
        expect(page.locator(".claims")).not_to_contain_text("Latitude")
        page.locator(".text").get_by_role("link", name="Frankreich").click()
        expect(page).to_have_url(f"{server.url}concept/Q142")

        page.goto(f"{server.url}sparql?example=class")
        page.get_by_role("button", name="Run").click()
        expect(page.locator("#answer tbody tr").first).to_contain_text("lexikon")

        page.goto(f"{server.url}overview")
        expect(page.locator("#places circle").first).to_be_visible()
        # The page must not be loading anything when its server is stopped.
        page.goto("about:blank")


def test_a_quotation_leads_from_the_words_page_to_its_sentence(page, serve, run_kg, tmp_path):
    sentences = {
        "CABLE": "The heavy iron anchor holds the ship by this rope.",
        "CAPSTAN": "With it the sailors heave the ship's iron anchor out of the sea.",
        "HARBOUR": "A ship may drop her anchor here and lie safe.",
    }
    # An article gives one usage of a word at most.
    articles = {"ANCHOR": "a heavy iron that holds a ship."} | {
        headword: f"a term of seamen. {'It is spoken of in many old voyages. ' * 100}{sentence}"
        for headword, sentence in sentences.items()
    }
    work = write_work(tmp_path / "lexikon.xml", "en", articles)
    built = run_kg("build", work, "-o", tmp_path / "graph", "--usages", "anchor")
    assert built.returncode == 0, built.stderr
    page.set_viewport_size(PHONE)
    with serve(folder=tmp_path / "graph") as server:
        page.goto(f"{server.url}word/en/Anchor")
        counts = [int(text.split()[0]) for text in page.locator(".lanes td a").all_inner_texts()]
        # The graph keeps only the usages whose sense is sure enough.
        kept = [row["quotation"] for row in kg.open(tmp_path / "graph").query("quotations", word="anchor")]
        assert sum(counts) == len(kept) > 0
        assert sorted(page.locator(".quotations q").all_inner_texts()) == sorted(kept)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        quotation = page.locator(".quotations li").first
        sentence = quotation.locator("q").inner_text()
        assert sentence in sentences.values()
        quotation.get_by_role("link", name="lexikon, under").click()
        expect(page.locator("mark")).to_have_text(sentence)
        expect(page.locator("mark")).to_be_in_viewport()
        page.goto("about:blank")
