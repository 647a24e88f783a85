from dataclasses import replace
from datetime import UTC, datetime

import pytest

from align.alignment import align
from align.concepts.placing import ArticleOpenings, Placer
from align.concepts.rulings import in_force, rule_on
from ingest.records import Target
from ingest.tables.corrections import Correction, DivisionRef, Unmarked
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
    return Correction(DivisionRef(key(name), headword), decision, target, other and DivisionRef(key(other)))


def by(author, minute, correction):
    return replace(correction, author=author, time=datetime(2030, 1, 1, 0, minute, tzinfo=UTC))


def look_up(named):
    return next((each.target for each in LINKS if named.denotes(each.target)), named)


def ruled(*corrections, links=LINKS, complete=look_up):
    placer = Placer(ArticleOpenings(ARTICLES), {"1771": "en", "1810": "en"})
    rows = [replace(row, line=line) for line, row in enumerate(corrections, 2)]
    return rule_on(rows, placer, {each.division: each for each in links}.get, complete)


def corrected(*corrections, links=LINKS, complete=look_up):
    holding = in_force(ruled(*corrections, links=links, complete=complete))
    return align(editions_of(ARTICLES), ARTICLES, links, PAIRS, holding)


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
        (decide("1810/spa", "same as", "1905/spa"), "no edition '1905'"),
        (decide("1810/spa", "no match", headword="Ulm"), "is 'Spa', not 'Ulm'"),
        (Correction(DivisionRef(key("1810/spa")._replace(number=2)), "no match"), "'Spa' has no division 2"),
    ],
)
def test_a_row_that_matches_no_article_is_reported(correction, cause):
    assert corrected(correction).links == tuple(LINKS)
    assert cause in ruled(correction)[0].reason


@pytest.mark.parametrize(
    "older", [{"decision": "wrong", "qid": "Q1"}, {"decision": "right", "qid": "Q2"}, {"decision": "no match"}]
)
def test_of_two_rows_that_contradict_each_other_the_later_holds(older):
    rows = decide("1810/spa", **older), decide("1810/spa", "right", qid="Q1")
    assert outcomes(corrected(*rows))[2] == ("Q1", "person")
    assert ruled(*rows)[0].reason == "it contradicts a later row (line 3)"


def test_a_second_thought_replaces_the_first_until_it_is_taken_back():
    first, second = by("Ada", 1, decide("1810/spa", "right", qid="Q1")), by("Ada", 2, decide("1810/spa", "no match"))
    assert [each.outcome for each in ruled(first, second)] == ["replaced", "holds"]
    assert [each.outcome for each in ruled(first, replace(second, withdrawn="x"))] == ["holds", "withdrawn"]


def test_two_people_who_agree_both_hold_and_two_who_differ_are_in_conflict():
    ada, ben = (by(name, 1, decide("1810/spa", "right", qid="Q1")) for name in ("Ada", "Ben"))
    assert [each.outcome for each in ruled(ada, ben)] == ["holds", "holds"]
    overruled, holding = ruled(ada, by("Ben", 2, decide("1810/spa", "no match")))
    assert (overruled.is_conflict, overruled.against, holding.outcome) == (True, (holding.row,), "holds")


def test_sorting_the_rows_in_a_spreadsheet_changes_nothing():
    first, second = by("Ada", 1, decide("1810/spa", "right", qid="Q1")), by("Ada", 2, decide("1810/spa", "no match"))
    assert corrected(second, first) == corrected(first, second)


def test_an_untouched_row_of_an_export_is_no_decision_even_if_the_build_differs():
    assert ruled(replace(decide("1810/spa", "right", qid="Q1"), exported=True)) == []


@pytest.mark.parametrize(
    ("qid", "label", "confidence", "expected"),
    [
        ("Q2", "Spa", "0.700", []),
        ("Q1", "Spa", "0.700", ["holds"]),
        ("Q1", "Bath", "0.6", ["holds"]),
        ("Q1", "Bath", "0.700", ["refused"]),
    ],
)
def test_a_row_of_an_unmarked_export_counts_only_if_it_shows_an_edit(qid, label, confidence, expected):
    row = replace(
        decide("1810/spa", "right", qid=qid), exported=True, label=label, unmarked=Unmarked(confidence, False)
    )
    assert [each.outcome for each in ruled(row)] == expected
