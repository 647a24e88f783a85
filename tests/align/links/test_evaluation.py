import pytest

from align.links.evaluation import Outcome, f1_interval, is_target, score_links, scores_by, scores_by_candidates
from align.scoring.scores import Score
from ingest.records import DivisionKey, Target
from ingest.tables.gold import GoldLink
from tests.align.works import key, link


def outcome(true, made, confidence=0.95, slice=""):
    return Outcome(GoldLink(key("1810/a"), true, slice), link("1810/a", made, confidence=confidence))


OUTCOMES = [
    outcome("Ash", "Ash", slice="easy"),
    outcome("Bay", "Bay", 0.5, "easy"),
    outcome("Cape", "Cape (garment)", slice="hard"),
    outcome("Dean", None, slice="hard"),
    outcome("Elm", None, slice="hard"),
    outcome(None, "Fir", slice="hard"),
    outcome(None, None, slice="easy"),
]


def test_a_link_on_a_row_without_a_page_counts_as_wrong():
    score = score_links(OUTCOMES)
    assert (score.precision, score.recall, score.f1) == (2 / 4, 2 / 5, pytest.approx(4 / 9))


def test_a_least_confidence_drops_links_but_not_rows():
    assert score_links(OUTCOMES, 0.9) == Score(rows=7, true=5, made=3, right=1)


def test_scores_by_slice_and_by_number_of_candidates():
    assert {name: score.f1 for name, score in scores_by(OUTCOMES, lambda one: one.gold.slice).items()} == {
        "easy": 1,
        "hard": 0,
    }
    assert [score.rows for score in scores_by_candidates(OUTCOMES).values()] == [3, 4, 0, 0, 0]


def test_a_gold_target_may_be_an_item():
    assert Outcome(GoldLink(key("1810/a"), "Q64"), link("1810/a", "Berlin", "Q64")).is_right


def test_the_interval_narrows_with_more_rows():
    (low, high), (lower, higher) = f1_interval(OUTCOMES * 100), f1_interval(OUTCOMES * 4)
    assert lower < low < 4 / 9 < high < higher


@pytest.mark.parametrize(("title", "right"), [("Arnhem", True), ("Arnheim", True), ("Arn", False)])
def test_a_gold_target_may_allow_either_of_two_pages(title, right):
    gold = GoldLink(DivisionKey("1810", "arnheim", 1), "Arnhem|Arnheim")
    assert is_target(gold, Target("en", title)) is right
