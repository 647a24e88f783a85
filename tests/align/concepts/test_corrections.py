from dataclasses import replace

import pytest

from align.alignment import align
from ingest.records import Target
from ingest.tables.corrections import Correction, DivisionRef
from tests.align.works import article, counterpart, editions_of, key, link, shared_concepts

ARTICLES = [article(name) for name in ("1771/bath", "1810/bath", "1810/spa")]
LINKS = [
    link("1771/bath", "Bath", "Q1", 0.99),
    link("1810/bath", "Bath", "Q1", 0.9),
    link("1810/spa", "Spa", "Q2", 0.6),
]
PAIRS = [counterpart("1771/bath", "1810/bath", 0.99)]


def decide(name, decision, other=None, qid=None, title=None, headword=""):
    target = Target("en" if title else "", title, qid) if qid or title else None
    return Correction(
        DivisionRef(key(name), headword), decision, target, other and DivisionRef(key(other)), place="mine.tsv, line 2"
    )


def corrected(*corrections, links=LINKS, complete=None):
    return align(editions_of(ARTICLES), ARTICLES, links, PAIRS, corrections, complete)


def outcomes(alignment):
    return [(link.target and link.target.qid, link.method) for link in alignment.links]


@pytest.mark.parametrize("named", [{"qid": "Q2"}, {"title": "Spa"}])
def test_an_item_or_a_title_alone_joins_the_concept_of_its_page(named):
    alignment = corrected(decide("1810/bath", "right", **named))
    chosen = alignment.links[1]
    assert (chosen.target, chosen.method, chosen.confidence) == (Target("en", "Spa", "Q2"), "person", 1)
    assert shared_concepts(alignment) == [{"1810/bath", "1810/spa"}]


def test_a_page_that_the_linker_never_saw_is_looked_up():
    alignment = corrected(decide("1810/spa", "right", qid="Q3"), complete=lambda target: target._replace(title="Well"))
    assert alignment.links[2].target == Target("en", "Well", "Q3")


@pytest.mark.parametrize("correction", [decide("1810/bath", "wrong", qid="Q1"), decide("1810/bath", "no match")])
def test_a_rejected_link_does_not_return_through_a_counterpart(correction):
    alignment = corrected(correction)
    assert outcomes(alignment) == [("Q1", "auto"), (None, "person"), ("Q2", "auto")]
    assert shared_concepts(alignment) == []


def test_rejecting_another_page_leaves_the_link():
    assert corrected(decide("1810/bath", "wrong", qid="Q2")).links == tuple(LINKS)


@pytest.mark.parametrize("links", [LINKS, []])
def test_different_from_parts_what_links_or_texts_would_join(links):
    assert shared_concepts(corrected(decide("1771/bath", "different from", "1810/bath"), links=links)) == []


def test_same_as_overrules_the_weaker_link():
    alignment = corrected(decide("1810/spa", "same as", "1771/bath"))
    assert outcomes(alignment)[2] == ("Q1", "counterpart")
    assert shared_concepts(alignment) == [{"1771/bath", "1810/bath", "1810/spa"}]
    assert [pair.later for pair in alignment.counterparts if pair.by_person] == [key("1810/spa")]


def test_a_persons_link_needs_no_wikipedia():
    assert outcomes(corrected(decide("1810/spa", "right", qid="Q2"), links=[])) == [("Q2", "person")]


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        (decide("1810/ulm", "no match"), "edition '1810' has no article 'ulm'"),
        (decide("1810/spa", "same as", "1905/spa"), "edition '1905' has no article 'spa'"),
        (decide("1810/spa", "no match", headword="Ulm"), "is 'Spa', not 'Ulm'"),
        (Correction(DivisionRef(key("1810/spa")._replace(number=2)), "no match"), "'Spa' has no division 2"),
    ],
)
def test_a_row_that_matches_no_article_is_reported(correction, cause, caplog):
    assert corrected(correction).links == tuple(LINKS)
    assert cause in caplog.text


@pytest.mark.parametrize(
    "older", [{"decision": "wrong", "qid": "Q1"}, {"decision": "right", "qid": "Q2"}, {"decision": "no match"}]
)
def test_of_two_rows_that_contradict_each_other_the_later_holds(older, caplog):
    alignment = corrected(decide("1810/spa", **older), decide("1810/spa", "right", qid="Q1"))
    assert outcomes(alignment)[2] == ("Q1", "person")
    assert "mine.tsv, line 2: not applied, since it contradicts a later row" in caplog.text


def test_of_an_edited_export_only_the_changed_rows_are_a_persons():
    rows = [replace(decide(name, "right", qid="Q1"), exported=True) for name in ("1771/bath", "1810/spa")]
    assert outcomes(corrected(*rows)) == [("Q1", "auto"), ("Q1", "auto"), ("Q1", "person")]
