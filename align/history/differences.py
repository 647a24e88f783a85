"""What changed in the wording between two editions. Misread letters, old spelling and punctuation are no change."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel

from align.history.misreadings import has_misread_long_s, is_same_word, reading_of

MAX_CELLS = 25_000_000
"""Aligning takes time and memory with the product of two lengths, so longer texts are first cut in two."""
ANCHOR_WORDS = 4
_TOKEN = re.compile(r"\W*+\w+(?:(?<=\d)[.,]\d+)*[^\w\s]*\s*(?:\W+$)?|\W+")
"""This matches a word with the punctuation that clings to it."""
_GROUP_SIZES = ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1))
"""So many earlier and later tokens may be one word, since words are broken at line ends and run together."""

Change = Literal["same", "added", "removed"]
Tokens = Sequence[str]


class Stretch(NamedTuple):
    change: Change
    text: str
    """The stretches that are not removed make up the later text."""


def compare(earlier: str, later: str, language: str = "und") -> list[Stretch]:
    """Align two texts word by word, by their longest common subsequence."""
    old, new = _TOKEN.findall(earlier), _TOKEN.findall(later)
    misreads_long_s = any(has_misread_long_s(token, language) for token in {*old, *new})
    is_same = partial(is_same_word, language=language, misreads_long_s=misreads_long_s)
    changes = [(change, "".join(tokens)) for change, tokens in _changes(old, new, is_same) if tokens]
    return [Stretch(change, "".join(text for _, text in run)) for change, run in groupby(changes, itemgetter(0))]


def kept_share(stretches: list[Stretch]) -> float:
    """Measure how much of the later text was in the earlier."""
    later = sum(len(stretch.text) for stretch in stretches if stretch.change != "removed")
    return sum(len(stretch.text) for stretch in stretches if stretch.change == "same") / max(later, 1)


def unmatched(old: Tokens, new: Tokens, old_offset: int = 0, new_offset: int = 0) -> Iterator[tuple[slice, slice]]:
    """Yield, in order, the runs of both that lie outside their longest common subsequence. One may be empty."""
    if len(old) * len(new) > MAX_CELLS:
        old_cut, new_cut = _cut(old, new)
        yield from unmatched(old[:old_cut], new[:new_cut], old_offset, new_offset)
        yield from unmatched(old[old_cut:], new[new_cut:], old_offset + old_cut, new_offset + new_cut)
        return
    old_end, new_end = old_offset, new_offset
    for block in Indel.opcodes(old, new).as_matching_blocks():
        old_start, new_start = old_offset + block.a, new_offset + block.b
        if (old_start, new_start) != (old_end, new_end):
            yield slice(old_end, old_start), slice(new_end, new_start)
        old_end, new_end = old_start + block.size, new_start + block.size


def _changes(old: Tokens, new: Tokens, is_same: Callable[[str, str], bool]) -> Iterator[tuple[Change, Tokens]]:
    end = 0
    for old_run, new_run in unmatched(list(map(reading_of, old)), list(map(reading_of, new))):
        yield "same", new[end : new_run.start]
        yield from _between_matches(old[old_run], new[new_run], is_same)
        end = new_run.stop
    yield "same", new[end:]


def _cut(old: Tokens, new: Tokens) -> tuple[int, int]:
    """Find where to cut two texts: at the run of words nearest the later one's middle that each has once."""
    old_places, new_places = _unique_runs(old), _unique_runs(new)
    middle = len(new) // 2
    anchors = [(old_places[run], place) for run, place in new_places.items() if run in old_places]
    central = [(old_place, place) for old_place, place in anchors if abs(place - middle) < middle / 2]
    return min(central, key=lambda anchor: abs(anchor[1] - middle), default=(len(old) // 2, middle))


def _unique_runs(words: Tokens) -> dict[tuple[str, ...], int]:
    runs = list(zip(*(words[offset:] for offset in range(ANCHOR_WORDS)), strict=False))
    counts = Counter(runs)
    return {run: place for place, run in enumerate(runs) if counts[run] == 1}


def _between_matches(old: Tokens, new: Tokens, is_same: Callable[[str, str], bool]) -> Iterator[tuple[Change, Tokens]]:
    """Peel off, at either end, the words that differ only by misreading. What is left is a real change."""

    def is_one_word(old_group: Tokens, new_group: Tokens) -> bool:
        if len(old_group) == len(new_group):
            return is_same(old_group[0].strip(), new_group[0].strip())
        whole, pieces = sorted((old_group, new_group), key=len)
        return _is_split_word(whole, pieces, is_same)

    old_head, new_head = _common_start(old, new, is_one_word)
    old_rest, new_rest = old[old_head:][::-1], new[new_head:][::-1]
    old_tail, new_tail = _common_start(old_rest, new_rest, lambda one, other: is_one_word(one[::-1], other[::-1]))
    yield "same", new[:new_head]
    yield "removed", old[old_head : len(old) - old_tail]
    yield "added", new[new_head : len(new) - new_tail]
    yield "same", new[len(new) - new_tail :]


def _common_start(old: Tokens, new: Tokens, is_one_word: Callable[[Tokens, Tokens], bool]) -> tuple[int, int]:
    """Count the tokens at the start of each that are the same words."""
    old_end = new_end = 0
    while True:
        for old_size, new_size in _GROUP_SIZES:
            old_group, new_group = old[old_end : old_end + old_size], new[new_end : new_end + new_size]
            if (len(old_group), len(new_group)) == (old_size, new_size) and is_one_word(old_group, new_group):
                old_end, new_end = old_end + old_size, new_end + new_size
                break
        else:
            return old_end, new_end


def _is_split_word(whole: Tokens, pieces: Tokens, is_same: Callable[[str, str], bool]) -> bool:
    """The pieces must have as many letters as the word, or a short word that was added could pass for a misreading."""
    word, joined = reading_of(whole[0]), "".join(map(reading_of, pieces))
    return len(word) == len(joined) and not any(map(str.isdigit, word)) and is_same(word, joined)
