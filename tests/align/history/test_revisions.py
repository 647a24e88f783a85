from dataclasses import replace
from itertools import pairwise

import pytest

from align.alignment import align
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
