from align.counterparts.proposals import PREDECESSORS
from benchmarks.pair_data import proposals_of
from tests.align.works import article, editions_of


def proposed(articles):
    return [
        tuple(f"{side[0].division.key.edition}/{side[0].division.key.entry}" for side in proposal[:2])
        for proposal in proposals_of(editions_of(articles), articles)
    ]


def test_a_misprint_at_either_end_of_a_word_is_found():
    articles = [
        article(name) for name in ("1771/anchovy", "1771/bombardier", "1810/enchovy", "1810/bombardeer", "1810/ulm")
    ]
    assert proposed(articles) == [("1771/bombardier", "1810/bombardeer"), ("1771/anchovy", "1810/enchovy")]


def test_near_words_that_both_editions_have_are_not_crossed():
    articles = [article(f"{year}/{word}") for year in (1771, 1810) for word in ("arbitrator", "arbitration")]
    assert proposed(articles) == [("1771/arbitration", "1810/arbitration"), ("1771/arbitrator", "1810/arbitrator")]


def test_languages_are_not_compared():
    assert proposed([article("1771/gift"), article("1810/gift", language="de")]) == []


def test_a_one_line_article_is_compared_with_the_article_that_claims_its_word():
    articles = [
        article("1907/gravity", "a long text " * 9, synonyms=("Weight",)),
        article("1907/weight", "means Gravity."),
    ]
    assert proposed(articles) == [("1907/gravity", "1907/weight")]


def test_the_pairs_of_a_word_grow_linearly_with_the_editions():
    counts = [len(proposed([article(f"{1800 + year}/cell") for year in range(number)])) for number in (10, 30)]
    assert counts[1] - counts[0] == 20 * PREDECESSORS


def test_a_further_edition_leaves_the_other_proposals_as_they_were():
    articles = [article(name) for name in ("1771/cell", "1771/chesnut", "1823/cell", "1823/chestnut")]
    more = [*articles, article("1810/cell"), article("1810/chestnuts")]
    before, after = (proposals_of(editions_of(given), given) for given in (articles, more))
    assert after[-len(before) :] == before != []
