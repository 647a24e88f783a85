import numpy as np
import pytest

from align.encoders.bags import bags, letter_bags


def shared(both):
    return float(both.shared(np.array([0]), both, np.array([1]))[0])


def test_function_words_count_for_nothing_and_rare_words_for_most():
    assert shared(bags(["of the and", "and of the"], "en")) == 0
    assert 0 < shared(bags(["water", "water"], "en")) < shared(bags(["astrolabe", "astrolabe"], "en"))


def test_inflections_and_old_spellings_meet():
    assert shared(bags(["Kulturen", "Cultur"], "de")) > 0


def test_a_repeated_word_counts_once():
    assert shared(bags(["comet comet comet", "comet"], "en")) == shared(bags(["comet", "comet"], "en"))


def test_a_language_without_word_lists_still_overlaps():
    assert shared(bags(["aqua fortis", "aqua regia"], "la")) == pytest.approx(3)


def test_runs_of_letters_find_a_word_in_a_compound():
    assert shared(letter_bags(["Hafenstadt", "Hafen"])) > shared(letter_bags(["Hafenstadt", "Gebirge"])) == 0


def test_texts_without_words_have_empty_bags():
    assert bags(["", "..."], "en").weights.tolist() == [0, 0]
