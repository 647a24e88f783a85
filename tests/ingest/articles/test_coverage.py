import random

import pytest
from wordfreq import top_n_list

from ingest.articles.coverage import coverage, covers
from ingest.records import Article, Edition

WORDS = sorted(word for word in top_n_list("en", 12000) if word.isascii() and word.isalpha())


def edition(headwords):
    articles = [Article("work", str(number), word, "en", "", ()) for number, word in enumerate(headwords)]
    return Edition("work", "Work", "en", coverage=coverage(articles))


def volume(first, last):
    return [word for word in WORDS if first <= word <= last]


@pytest.mark.parametrize("step", [1, 10, 200])
def test_a_whole_alphabet_is_one_stretch_however_sparse(step):
    assert len(edition(WORDS[::step]).coverage) == 1


def test_a_missing_volume_is_not_covered_despite_strays():
    headwords = volume("a", "c") + volume("m", "p")
    for place, stray in [(40, "dog"), (300, "fish"), (301, "fishing"), (900, "zebra"), (1500, "house")]:
        headwords.insert(place, stray)
    found = edition(headwords)
    assert [covers(found, word) for word in ["Bellows", "Dog", "Fish", "Nadir", "Zebra"]] == [1, 0, 0, 1, 0]


def test_the_order_of_volumes_or_articles_does_not_matter():
    first, second = volume("a", "c"), volume("m", "p")
    shuffled = random.Random(0).sample(first + second, len(first + second))
    assert (
        edition(second + first).coverage
        == edition(shuffled).coverage
        == ((first[0], first[-1]), (second[0], second[-1]))
    )


def test_forenames_qualifiers_and_accents_do_not_move_a_word():
    found = edition(["Abbé (Kirche)", "Arc, Johanna", "Archangel"])
    assert found.coverage == (("abbe", "archangel"),)
    assert covers(found, "ABBE")
    assert not covers(edition([]), "Abbé")
