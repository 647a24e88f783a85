from dataclasses import replace
from itertools import pairwise

import pytest

from align.alignment import align
from align.history.noise import noise_between
from tests.align.works import article, counterpart, edition, editions_of

TOWN = "a town of Lincolnshire, on the eastern bank of the Witham. It has a spacious market."
CENSUS = "The population in 1811 was 8113."


def revisions(articles, pairs, editions=None):
    return align(editions or editions_of(articles), articles, [], [counterpart(*pair) for pair in pairs]).revisions


def stub(name):
    return article(name, "See Lincolnshire.", see=("Lincolnshire",))


@pytest.mark.parametrize(
    ("text", "manner", "added", "removed"),
    [
        (TOWN, "copied", (), ()),
        (TOWN.replace("spacious", "fpacious").replace(",", ""), "copied", (), ()),
        (f"{TOWN} {CENSUS}", "revised", (CENSUS,), ()),
        (TOWN.replace("spacious ", ""), "revised", (), ("It has a spacious market.",)),
        (TOWN.replace("eastern", "western"), "revised", (TOWN[:58].replace("eastern", "western"),), (TOWN[:58],)),
        (TOWN + f" {CENSUS}" * 30, "revised", (" ".join([CENSUS] * 30),), ()),
        ("an English port, famous for its steeple and its trade in corn.", "rewritten", (), ()),
    ],
)
def test_an_article_is_set_beside_its_predecessor(text, manner, added, removed):
    (found,) = revisions([article("1810/boston", TOWN), article("1823/boston", text)], [("1810/boston", "1823/boston")])
    assert (found.manner, " ".join(found.added), found.removed) == (manner, " ".join(added), removed)


def test_an_article_is_cut_to_a_stub_and_grows_from_one():
    articles = [article("1771/boston", TOWN), stub("1810/boston"), article("1823/boston", TOWN)]
    found = revisions(articles, [("1771/boston", "1810/boston"), ("1810/boston", "1823/boston")])
    assert [(each.against, each.manner) for each in found] == [("1771", "cut to a stub"), ("1810", "grown from a stub")]


def test_a_new_pointer_to_an_article_cuts_nothing():
    articles = [article("1810/boston", TOWN), article("1823/boston", TOWN), stub("1823/botolph")]
    found = revisions(articles, [("1810/boston", "1823/boston"), ("1823/boston", "1823/botolph")])
    assert [(each.entry, each.manner) for each in found] == [("boston", "copied")]


def test_the_predecessor_is_of_the_same_series_if_one_is():
    editions = [replace(edition("1771"), series="B"), edition("1810"), replace(edition("1823"), series="B")]
    articles = [article(f"{year}/boston", TOWN) for year in (1771, 1810, 1823)]
    found = revisions(articles, [("1771/boston", "1810/boston"), ("1810/boston", "1823/boston")], editions)
    assert [(each.edition, each.against) for each in found] == [("1810", "1771"), ("1823", "1771")]


def test_what_stood_in_an_article_of_its_own_is_not_added():
    city = "It is also the capital of New England, built on a peninsula at the bottom of a fine bay."
    articles = [article("1810/boston", TOWN), article("1810/boston.2", city), article("1823/boston", f"{TOWN} {city}")]
    assert [each.manner for each in revisions(articles, [("1810/boston", "1823/boston")])] == ["copied"]


def test_each_of_many_reprints_has_one_predecessor():
    names = [f"{year}/boston" for year in range(1800, 1812)]
    found = revisions([article(name, TOWN) for name in names], list(pairwise(names)))
    assert [int(each.edition) - int(each.against) for each in found] == [1] * 11


PORT = "a port of England, on the Witham, with 2000 inhabitants. It was burnt in 1566, and trades with many countries."


def manners(later_texts):
    """Revise as many copies of one article, each on a concept of its own."""
    texts = dict(zip((f"boston.{number}" for number in range(len(later_texts))), later_texts, strict=True))
    articles = [article(f"1810/{entry}", PORT) for entry in texts]
    articles += [article(f"1823/{entry}", text) for entry, text in texts.items()]
    return revisions(articles, [(f"1810/{entry}", f"1823/{entry}") for entry in texts])


GARBLED = PORT.replace("trades", "trmdxz")
SLIPS = [
    ("countries", "counties"),
    ("1566", "1506"),
    ("with many", "with the many"),
    ("and trades", "and Boston trades"),
]


@pytest.mark.parametrize(("old", "new"), SLIPS)
def test_what_a_scanner_could_have_done_is_left_open_in_noisy_files_and_shown(old, new):
    found, garbled = manners([PORT.replace(old, new), GARBLED])
    assert (found.manner, garbled.manner) == ("revised or misread", "revised or misread")
    assert new in found.added[0]


@pytest.mark.parametrize(("old", "new"), SLIPS)
def test_the_same_is_a_revision_in_clean_files_despite_a_rare_misprint(old, new):
    assert manners([PORT.replace(old, new), GARBLED, *[PORT] * 40])[0].manner == "revised"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("England", "Ireland"),
        ("England", "France"),
        ("2000", "3000"),
        ("2000", "2846"),
        ("a port", "a decayed port"),
        ("in 1566", "in 1566 and 1711"),
        ("countries.", "counties. It has a fine church."),
    ],
)
def test_a_small_revision_is_one_even_in_noisy_files(old, new):
    assert manners([PORT.replace(old, new), GARBLED])[0].manner == "revised"


def test_a_word_in_the_works_own_script_is_no_noise():
    assert noise_between("город на реке Волге", "город на судоходной реке Волге", "Бор", "ru") == "none"
    assert noise_between("from the Greek word", "from the Greek word ἀγέλαστος", "Brother", "en") != "none"
