"""Whether the misreading of a page could explain all that differs between two texts.

OCR puts real words for others, even unlike ones, and digits for digits, so no lexicon tells that from a small revision.
It seldom adds or drops a word that matters, or turns one well-known name into another.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from align.history.differences import unmatched
from align.history.misreadings import MAX_MISREAD_LETTERS, THOUSANDS_SEPARATOR, frequency_of, is_real_word, shape_of
from ingest.statements.words import is_a
from ingest.text.folding import WORD, bare_letters, words

MAX_MISREAD_WORDS = 5
"""A scanner seldom garbles more words in a row."""
MAX_GUESSED_WORDS = 2
"""So many words in a row may be read as quite unlike ones."""
MAX_STRAY_LETTERS, MAX_STRAY_DIGITS = 4, 2
"""So few are easily skipped, or made of a speck."""
MIN_PERCENT_ALIKE = 50
WELL_KNOWN_ZIPF = 3.0
ROUND_ENDING = "00"
HEADWORD_LETTERS = 3
"""A running head names an article nearby, and so shares this many first letters with the headword."""

_NUMBER = re.compile(r"\d+")

Noise = Literal["none", "possible", "evident"]
"""Misreading cannot explain the differences, or it can, or it can and has left a word that is none."""


class _Swap(NamedTuple):
    """Some words of the earlier text, and those that stand in their place. Either may be empty."""

    old: Sequence[str]
    new: Sequence[str]
    before: str
    after: str
    """These words stand beside it in both texts, and are empty at either end."""


def noise_between(earlier: str, later: str, headword: str, language: str) -> Noise:
    swaps = []
    for swap in _swaps(earlier, later):
        if not _may_be_noise(swap, headword, language):
            return "none"
        swaps.append(swap)
    return "evident" if any(_is_garbled(swap, language) for swap in swaps) else "possible"


def _swaps(earlier: str, later: str) -> Iterator[_Swap]:
    old, new = (["", *WORD.findall(THOUSANDS_SEPARATOR.sub("", text)), ""] for text in (earlier, later))
    old_lower, new_lower = list(map(str.lower, old)), list(map(str.lower, new))
    for old_run, new_run in unmatched(old_lower, new_lower):
        yield _Swap(old[old_run], new[new_run], new_lower[new_run.start - 1], new_lower[new_run.stop])


def _may_be_noise(swap: _Swap, headword: str, language: str) -> bool:
    if max(len(swap.old), len(swap.new)) > MAX_MISREAD_WORDS:
        return _breaks_off(swap)
    if not _may_be_same_numbers(swap, language) or _changes_a_name(swap, language):
        return False
    if _look_alike(swap.old, swap.new) or len(swap.old) == len(swap.new) <= MAX_GUESSED_WORDS:
        return True
    old, new = (_telling_words(side, swap, headword, language) for side in (swap.old, swap.new))
    return _look_alike(old, new) or len(old) == len(new) == 1


def _breaks_off(swap: _Swap) -> bool:
    """Tell whether one text ends inside a sentence that the other goes on with, as where a column was lost."""
    shorter, longer = sorted((swap.old, swap.new), key=len)
    return not (shorter or swap.after) and longer[0].islower()


def _may_be_same_numbers(swap: _Swap, language: str) -> bool:
    """Allow one wrong digit in each number. Revisers do put one round count of inhabitants for another."""
    old, new = _NUMBER.findall(" ".join(swap.old)), _NUMBER.findall(" ".join(swap.new))
    if len(old) != len(new):
        # Digits are read as letters, and a number is broken in two.
        return OSA.distance("".join(old), "".join(new)) <= MAX_STRAY_DIGITS
    are_round = all(number.endswith(ROUND_ENDING) for number in old + new)
    if are_round and old != new and is_a("@inhabitants", swap.after, language):
        return False
    return all(OSA.distance(one, other) <= 1 for one, other in zip(old, new, strict=True))


def _changes_a_name(swap: _Swap, language: str) -> bool:
    """Tell whether one well-known name gives way to another, as `Venice` does to `Austria`."""
    old, new = ([word for word in side if word.istitle()] for side in (swap.old, swap.new))
    if not (old and new) or OSA.distance(_shape(old), _shape(new)) <= MAX_MISREAD_LETTERS:
        return False
    return all(frequency_of(name, language) >= WELL_KNOWN_ZIPF for name in old + new)


def _telling_words(changed: Sequence[str], swap: _Swap, headword: str, language: str) -> list[str]:
    """Leave out numbers, function words, a foreign script, and catchwords and running heads that have strayed in."""
    head = bare_letters(headword)[:HEADWORD_LETTERS]
    repeated = {swap.before, swap.after, *words(headword)}

    def is_telling(word: str) -> bool:
        is_stray = word in repeated or bare_letters(word)[:HEADWORD_LETTERS] == head
        is_native = word.isalpha() and bare_letters(word).isascii() == head.isascii()
        return is_native and not is_stray and not is_a("@function_word|@article", word, language)

    return list(filter(is_telling, map(str.lower, changed)))


def _look_alike(old: Sequence[str], new: Sequence[str]) -> bool:
    are_short = max(sum(map(len, side)) for side in (old, new)) <= MAX_STRAY_LETTERS
    return are_short or ratio(_shape(old), _shape(new)) >= MIN_PERCENT_ALIKE


def _shape(run: Sequence[str]) -> str:
    return shape_of(bare_letters("".join(run)))


def _is_garbled(swap: _Swap, language: str) -> bool:
    """Tell whether one word stands for a like one, and only one of them is a real word."""
    pair = (*swap.old, *swap.new)
    if not (len(swap.old) == len(swap.new) == 1 and all(map(str.isalpha, pair)) and _look_alike(swap.old, swap.new)):
        return False
    return sum(is_real_word(word, language) for word in pair) == 1
