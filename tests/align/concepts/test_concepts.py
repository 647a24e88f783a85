from dataclasses import replace

import pytest

from align.alignment import align
from align.records import Candidate
from ingest.records import Facts, Target
from tests.align.works import article, counterpart, editions_of, key, link, shared_concepts

BATHS = [article(f"{year}/bath") for year in (1771, 1810, 1823)]
CHAIN = [counterpart("1771/bath", "1810/bath", 0.95), counterpart("1810/bath", "1823/bath", 0.9)]


def aligned(articles, links=(), counterparts=()):
    return align(editions_of(articles), articles, links, counterparts)


def test_every_division_has_one_concept_with_the_earliest_first():
    alignment = aligned([*reversed(BATHS), article("1810/ulm")], [], CHAIN)
    assert [(concept.label, [key.edition for key in concept.divisions]) for concept in alignment.concepts] == [
        ("Bath", ["1771", "1810", "1823"]),
        ("Ulm", ["1810"]),
    ]
    assert alignment.links == ()


def test_the_same_headword_alone_joins_nothing():
    assert shared_concepts(aligned(BATHS, [], [counterpart("1771/bath", "1810/bath", 0.4)])) == []


@pytest.mark.parametrize("qids", [("Q1", "Q2"), (None, None)])
def test_two_targets_never_share_a_concept(qids):
    links = [link("1771/bath", "Bath", qids[0]), link("1810/bath"), link("1823/bath", "Bathing", qids[1])]
    assert shared_concepts(aligned(BATHS, links, CHAIN)) == [{"1771/bath", "1810/bath"}]


def test_one_item_joins_languages_but_one_title_does_not():
    articles = [article(name) for name in ("1810/vienna", "1810/gift")]
    articles += [article(name, language="de") for name in ("1854/wien", "1854/gift")]
    links = [link("1810/vienna", "Vienna", "Q1741"), link("1854/wien", "Wien", "Q1741", language="de")]
    links += [link("1810/gift", "Gift"), link("1854/gift", "Gift", language="de")]
    assert shared_concepts(aligned(articles, links)) == [{"1810/vienna", "1854/wien"}]


def test_namesakes_of_one_edition_are_not_chained_through_another():
    pairs = [CHAIN[0], counterpart("1771/bath", "1810/bath.2", 0.8)]
    assert shared_concepts(aligned([*BATHS, article("1810/bath.2")], [], pairs)) == [{"1771/bath", "1810/bath"}]


def test_two_lives_are_not_chained_through_an_article_without_dates():
    articles = [article("1771/bath", facts=Facts(born=1685)), BATHS[1], article("1823/bath", facts=Facts(born=1714))]
    assert shared_concepts(aligned(articles, [], CHAIN)) == [{"1771/bath", "1810/bath"}]


def test_an_unlinked_division_follows_a_sure_counterpart_and_keeps_its_candidates():
    weighed = (Candidate(Target("en", "Bathing"), 0.1),)
    links = [
        link("1771/bath", "Bath", confidence=0.9),
        replace(link("1810/bath"), candidates=weighed),
        link("1823/bath"),
    ]
    _, near, far = aligned(BATHS, links, CHAIN).links
    assert (near.target.title, near.method, near.via, near.candidates) == (
        "Bath",
        "counterpart",
        key("1771/bath"),
        weighed,
    )
    assert near.confidence == pytest.approx(0.9 * 0.95)
    assert far.target is None


def test_a_counterpart_does_not_pass_on_a_page_that_the_linker_turned_down():
    declined = replace(link("1810/bath"), candidates=(Candidate(Target("en", "Bath"), 0.3),))
    assert aligned(BATHS, [link("1771/bath", "Bath"), declined], CHAIN).links[1] == declined


def test_reuse_is_recorded_even_between_two_concepts():
    links = [link("1771/bath", "Bath"), link("1810/bath", "Bathing"), link("1823/bath", "Spa")]
    copied = replace(CHAIN[0], reuse=0.8)
    assert aligned(BATHS, links, [copied, CHAIN[1]]).counterparts == (copied,)
