"""What the pages show between builds is what the next build gives."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kg
from ingest.records import DivisionKey
from kg.graph.correcting import recording
from kg.graph.correcting.targets import resolve_target
from kg.graph.lookup.articles import read_division
from kg.graph.lookup.concepts import read_concept
from kg.graph.lookup.decisions import Ledger
from kg.graph.store.folder import CORRECTIONS
from tests.encyclopedias import DEMO, DEMO_PAGES, write_edition

WORDS = ("berlin", "herschel", "london", "sand-box")
PAGES = ("Berlin", "William Herschel", "Caroline Herschel", "London, Ontario", "Ethyl alcohol")
VERDICTS = ("right", "wrong", "no match", "same", "different", "take back")
PLACES = st.integers(0, 99)
STEPS = st.lists(st.tuples(st.sampled_from(["Ada", "Ben"]), st.sampled_from(VERDICTS), PLACES, PLACES), max_size=8)


def build(folder):
    return kg.build(DEMO, folder, wikipedia=DEMO_PAGES)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return build(tmp_path_factory.mktemp("next") / "graph")


def keys_of(graph):
    rows = graph.query("divisions")
    return sorted(DivisionKey(row["edition"], row["entry"], row["number"]) for row in rows if row["entry"] in WORDS)


def take(graph, steps):
    ledger, keys = Ledger(graph), keys_of(graph)
    for author, verdict, one, two in steps:
        decisions, key, other = ledger.read(), keys[one % len(keys)], keys[two % len(keys)]
        page = resolve_target(ledger.pages, PAGES[two % len(PAGES)], "en").target
        if verdict == "take back":
            recording.withdraw(ledger, [ruling.row for ruling in decisions.rulings[-1 - one % 3 :][:1]], author)
        elif verdict in ("right", "no match"):
            recording.record(
                ledger, decisions, [recording.relink(ledger, key, page if verdict == "right" else None)], author
            )
        elif verdict == "wrong":
            linked = (link := decisions.link(key)) and link.target
            recording.record(ledger, decisions, [recording.judge(ledger, key, linked or page, right=False)], author)
        elif key != other:
            recording.record(ledger, decisions, [recording.relate(ledger, key, other, verdict == "same")], author)


def shown(client, key):
    """Read a division's link from its article's page, and its concept from the page that this leads to."""
    page = client.page(f"/article/{key.edition}/{key.entry}")
    (section,) = page.xpath(f"//section[@id='division-{key.number}']")
    (address,) = section.xpath(".//a[.='In every edition']/@href")
    concept = client.page(address)
    link = " ".join(section.xpath(".//div[@class='link']")[0].text_content().split())
    return link, address, concept.xpath("//h1/text()"), sorted(concept.xpath("//article/h3/a/@href"))


@settings(max_examples=12, deadline=None)
@given(before=STEPS, after=STEPS)
def test_the_pages_show_what_the_next_build_gives(workbench, original, before, after):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(original.folder, Path(scratch) / "graph")
        take(kg.open(folder), before)
        take(graph := build(folder), after)
        keys = keys_of(graph)
        with workbench(folder) as client:
            early = [shown(client, key) for key in keys]
            decisions = Ledger(graph).read()
            graph = build(folder)
            assert early == [shown(client, key) for key in keys]
        assert not Ledger(graph).read().are_unbuilt
        for key in keys:
            concept = read_concept(graph, read_division(graph, key).concept)
            assert decisions.link(key) == graph.notes.link(key).link
            assert set(decisions.concept_with(key).divisions) == {division.key for division in concept.divisions}


def test_a_rebuild_in_mid_review_skips_no_link(workbench, tmp_path):
    words = ("Berlin", "London", "Cell", "Herschel", "Mercury", "Venus", "Music", "Alcohol", "Computer")
    edition = write_edition(tmp_path / "A.xml", 1800, [(word, "a thing.") for word in words])
    graph = kg.build(edition, tmp_path / "graph", wikipedia=DEMO_PAGES)
    queue = [key.entry for key in graph.notes.queue]
    assert len(queue) > 2
    with workbench(graph.folder) as client:
        address = client.submit("/review", "//button[@data-key='n']").location
        client.submit(address, "//button[@data-key='s']")
        kg.build(edition, graph.folder, wikipedia=DEMO_PAGES)
        assert client.page(address).xpath("//input[@name='entry']/@value")[0] == queue[2]


def test_a_graph_of_format_1_can_be_reviewed(workbench, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "graph" / "format-1", tmp_path / "graph")
    with workbench(folder) as client:
        client.submit("/review", "//button[@data-key='2']")
        assert client.texts("/concept/en:Anchor%20plate", "//article/h3/a") == ["ANCHOR", "Anker"]
        assert client.texts("/concept/Q168432", "//article/h3/a") == ["ANCHOR", "ANCHOR"]
    assert "the emblem of hope" in (folder / CORRECTIONS).read_text(encoding="utf-8")
