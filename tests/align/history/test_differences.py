import random

import pytest

from align.history.differences import compare, kept_share


@pytest.mark.parametrize(
    ("earlier", "later", "changes"),
    [
        ("a tall fleepole, and houfes", "a tall steeple; and houses", []),
        ("a town of Ame rica", "a town of America", []),
        ("ein Thier von Cöln", "ein Tier von Köln", []),
        ("It has 3000 souls.", "It has 3080 souls.", [("removed", "3000 "), ("added", "3080 ")]),
        ("a town of France", "a large town of Spain", [("added", "large "), ("removed", "France"), ("added", "Spain")]),
        ("a fleepole.", "a steeple. Population 900.", [("added", "Population 900.")]),
        ("it lies east of it", "it lies west of it", [("removed", "east "), ("added", "west ")]),
        ("north of the river", "south of the river", [("removed", "north "), ("added", "south ")]),
    ],
)
def test_a_revision_is_a_change_and_a_misreading_is_none(earlier, later, changes):
    stretches = compare(earlier, later)
    assert [stretch for stretch in stretches if stretch.change != "same"] == changes
    assert "".join(text for change, text in stretches if change != "removed") == later


def test_a_new_text_keeps_nothing_of_the_old():
    assert kept_share(compare("one two", "three four")) == 0


def changed(earlier, later, language="en"):
    return [text.strip() for change, text in compare(earlier, later, language) if change != "same"]


@pytest.mark.parametrize("language", ["en", "und"])
@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("subject", "object"),
        ("eastern", "western"),
        ("increased", "decreased"),
        ("sixth", "fifth"),
        ("purify", "putrefy"),
        ("diandria", "triandria"),
        ("possible", "impossible"),
        ("XVII", "XVIII"),
        ("1.5", "15"),
        ("8113", "8118"),
    ],
)
def test_a_change_between_two_real_words_or_numerals_is_marked(earlier, later, language):
    assert changed(f"it is the {earlier} of all", f"it is the {later} of all", language) == [earlier, later]


@pytest.mark.parametrize(
    ("earlier", "later", "language"),
    [
        ("a vaft prifon of ftone", "a vast prison of stone", "en"),
        ("the goverument of tbe town", "the government of the town", "en"),
        ("the antient publick honour", "the ancient public honor", "en"),
        ("a sea- port with 8,113 houses", "A seaport, with 8113 houses.", "en"),
        ("ein Theil der Thiere muß seyn", "ein Teil der Tiere muss sein", "de"),
        ("les enfans étoient là", "les enfants étaient là", "fr"),
    ],
)
def test_misread_letters_and_respellings_are_not_marked(earlier, later, language):
    assert changed(earlier, later, language) == []


def test_f_is_read_as_a_long_s_only_in_a_text_that_shows_that_misreading():
    assert changed("the ships fail", "the ships sail") == ["fail", "sail"]
    assert changed("thefe veffels fail", "these vessels sail") == []


def test_a_short_word_that_was_added_is_no_part_of_its_neighbour():
    assert changed("it is navigable", "it is not navigable") == ["not"]


def test_changes_are_found_at_any_length():
    words = random.Random(0).choices(["river", "town", "north", "of", "the", "old", "bridge", "stone"], k=60_000)
    words = [f"{word} {place}" if place % 50 == 0 else word for place, word in enumerate(words)]
    earlier = " ".join([*words[:45_000], "eastern", *words[45_000:]])
    later = " ".join(["preface"] * 3_000 + [*words[:45_000], "western", *words[45_000:], "appendix"])
    assert changed(earlier, later) == [" ".join(["preface"] * 3_000), "eastern", "western", "appendix"]
