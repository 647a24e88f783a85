"""What changed in the wording between two editions. Misread letters, old spelling and punctuation are no change."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from ingest.text.folding import fold

MAX_WORDS = 20_000
"""Only so many words of each text are compared, since alignment takes time with the square of their number."""

MAX_MISREAD_LETTERS = 3
LETTERS_FOR_ONE_MISREAD = 3
_CONFUSED = str.maketrans("fcyjv", "skiiu")
"""Letters that OCR mixes up, above all the long s and f, or that old spelling does not tell apart."""
_PIECES = re.compile(r"\W*+\w+(?:(?<=\d)[.,]\d+)*[^\w\s]*\s*(?:\W+$)?|\W+")
"""A word with the punctuation that clings to it."""

Change = Literal["same", "added", "removed"]


class Stretch(NamedTuple):
    change: Change
    text: str
    """The stretches that are not removed make up the later text."""


def compare(earlier: str, later: str) -> list[Stretch]:
    old, new = _PIECES.findall(earlier)[:MAX_WORDS], _PIECES.findall(later)
    stretches: list[Stretch] = []
    for change, pieces in _changes(old, new[:MAX_WORDS]):
        if stretches and stretches[-1].change == change:
            stretches[-1] = Stretch(change, stretches[-1].text + "".join(pieces))
        elif pieces:
            stretches.append(Stretch(change, "".join(pieces)))
    return stretches + ([Stretch("same", "".join(new[MAX_WORDS:]))] if new[MAX_WORDS:] else [])


def kept_share(stretches: list[Stretch]) -> float:
    """Measure how much of the later text was in the earlier."""
    later = sum(len(stretch.text) for stretch in stretches if stretch.change != "removed")
    return sum(len(stretch.text) for stretch in stretches if stretch.change == "same") / max(later, 1)


def _changes(old: list[str], new: list[str]) -> Iterator[tuple[Change, list[str]]]:
    at_old = at_new = 0
    for start_old, start_new, size in Indel.opcodes(list(map(_key, old)), list(map(_key, new))).as_matching_blocks():
        yield from _between_matches(old[at_old:start_old], new[at_new:start_new])
        at_old, at_new = start_old + size, start_new + size
        yield "same", new[start_new:at_new]


def _between_matches(old: list[str], new: list[str]) -> Iterator[tuple[Change, list[str]]]:
    """Peel off, at either end, the words that differ only by misreading; what is left is a real change."""
    if _alike(old, new):
        yield "same", new
        return
    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if not _alike([old[n]], [new[n]])), shorter)
    tail = next((n for n in range(shorter - head) if not _alike([old[-1 - n]], [new[-1 - n]])), shorter - head)
    yield "same", new[:head]
    yield "removed", old[head : len(old) - tail]
    yield "added", new[head : len(new) - tail]
    yield "same", new[len(new) - tail :]


def _key(piece: str) -> str:
    return fold(piece).translate(_CONFUSED)


def _alike(old: list[str], new: list[str]) -> bool:
    """Tell whether words differ only by misreading, or by being split or run together. Figures must agree exactly."""
    before, after = ("".join(map(_key, pieces)) for pieces in (old, new))
    if re.findall(r"\d", before) != re.findall(r"\d", after):
        return False
    max_misread = MAX_MISREAD_LETTERS if len(old) == len(new) else 1
    allowed = min(max_misread, min(len(before), len(after)) // LETTERS_FOR_ONE_MISREAD)
    return bool(Levenshtein.distance(before, after, score_cutoff=allowed) <= allowed)
