from align.counterparts.lexicon import Lexicon
from align.counterparts.predecessors import PREDECESSORS
from benchmarks.pair_data import proposals_of
from tests.align.works import article, editions_of

CELL = "a small room in a monastery, where one of the brethren sleeps and says his private prayers."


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


def rewritten(year):
    """No two years' texts are alike."""
    return article(f"{year}/cell", chr(0x4E00 + year) * 60)


def test_the_pairs_of_a_rewritten_article_grow_linearly_with_the_editions():
    counts = [len(proposed([rewritten(1800 + year) for year in range(number)])) for number in (10, 30)]
    assert counts[1] - counts[0] == 20 * PREDECESSORS


def test_a_reprint_is_compared_with_its_nearest_source_only():
    articles = [article(f"{year}/cell", CELL) for year in range(1800, 1812)]
    assert proposed(articles) == [(f"{year}/cell", f"{year + 1}/cell") for year in range(1800, 1811)]


def test_a_reprint_under_ever_new_misreadings_is_compared_linearly():
    def count(editions):
        return len(proposed([article(f"{1800 + year}/{chr(0x4E00 + year) * 4}", CELL) for year in range(editions)]))

    assert (count(10), count(30)) == (9, 29)


def test_a_source_is_found_behind_any_number_of_other_works():
    between = [rewritten(year) for year in range(1801, 1820)]
    articles = [article("1800/cell", CELL), *between, article("1820/cell", CELL)]
    assert ("1800/cell", "1820/cell") in proposed(articles)


def test_editions_of_other_letters_are_not_searched(monkeypatch):
    searched = []
    monkeypatch.setattr(Lexicon, "neighbours", lambda lexicon, word: searched.append(lexicon.place) or [])
    others = [article(f"{1801 + number}/{letter * 3}") for number, letter in enumerate("bdfghlmnrst")]
    assert proposed([article("1800/cell"), *others, article("1820/cell")]) == [("1800/cell", "1820/cell")]
    assert searched == [0]


def test_a_later_edition_leaves_the_other_proposals_as_they_were():
    articles = [article(name) for name in ("1771/cell", "1771/chesnut", "1810/cell", "1810/chestnut")]
    more = [*articles, article("1823/cell"), article("1823/chestnuts")]
    before, after = (proposals_of(editions_of(given), given) for given in (articles, more))
    assert after[: len(before)] == before != []


def test_an_edition_in_between_leaves_the_proposals_on_words_that_it_does_not_reprint():
    articles = [rewritten(1771), article("1771/chesnut"), rewritten(1823), article("1823/chestnut")]
    more = [*articles, rewritten(1810), article("1810/chestnuts")]
    before, after = (proposals_of(editions_of(given), given) for given in (articles, more))
    assert after[-len(before) :] == before != []
