"""What the pages and queries say once an edition's usages have been held against a claim."""

from dataclasses import replace

import pytest

import kg
from align.history.verdicts import CheckedClaim, with_verdicts
from align.records import Quotation
from ingest.records import DivisionKey
from kg.graph.correcting.overruling import Overruler
from kg.graph.correcting.recording import record
from kg.graph.lookup.decisions import Ledger
from kg.graph.writer import write_graph

MEASURE, PLATE = DivisionKey("first", "anchor", 2), DivisionKey("second", "anchor", 2)
USAGE = Quotation("He drank an anchor of brandy.", 1834, 0.9, "abel", "ladies", 0, (12, 18))
CHECKED = [
    CheckedClaim(MEASURE, "second", "confirmed"),
    CheckedClaim(MEASURE, "ladies", "refuted", (USAGE,)),
    CheckedClaim(PLATE, "first", "open"),
]


@pytest.fixture(scope="module")
def checked(contents, tmp_path_factory):
    defined = [sense for sense in contents.alignment.senses if sense.divisions]
    alignment = replace(contents.alignment, senses=with_verdicts(defined, CHECKED, contents.editions))
    folder = tmp_path_factory.mktemp("checked") / "graph"
    write_graph(replace(contents, alignment=alignment), folder)
    return folder


def test_each_gain_and_loss_has_the_verdict_of_the_edition_that_lacks_the_meaning(checked):
    rows = [(row["change"], row["edition"], row["usages"]) for row in kg.open(checked).query("meanings")]
    assert rows == [("gained", "second", "open"), ("lost", "second", "confirmed"), ("lost", "ladies", "")]


def test_the_word_page_shows_a_persons_decision_on_a_usage(contents, tmp_path, workbench):
    write_graph(contents, tmp_path / "graph")
    ledger = Ledger(kg.open(tmp_path / "graph"))
    record(ledger, ledger.read(), Overruler(ledger, ledger.read(), MEASURE).deny_usage("ladies"), "Ben")
    with workbench(tmp_path / "graph") as client:
        (decision,) = client.texts("/word/en/anchor", "//p[@class = 'decision']")
    assert "its meaning is not used in ladies" in decision
    assert "Ben" in decision


def test_the_word_page_quotes_what_refutes_a_loss(checked, workbench):
    with workbench(checked) as client:
        page = client.page("/word/en/anchor")
        (section,) = page.xpath("//section[contains(div/h2, 'A measure of brandy')]")
        assert "ladies does not define this meaning, but seems to use the word so" in section.text_content()
        assert [quoted.text_content() for quoted in section.xpath(".//q")] == [USAGE.text]
        (search,) = section.xpath(".//a[. = 'other articles of second']/@href")
        assert client.texts(search, "//mark")
