"""One word's modern spelling, by a language's rules and the frequency of words today."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ingest.languages import load_language, primary

UNSEEN = 1.0
"""The Zipf frequency (log10 of uses in a billion words) taken for a word that the lexicon lacks."""
COMMON = 4.0
"""A word that is this frequent today is modern."""
MAX_COST = 3.5
MAX_EDITS = 3
MAX_LENGTH = 40


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str
    cost: float


class Speller:
    """Applies the rules that always hold, then those that lead to a word which is far more frequent today."""

    def __init__(self, language: str) -> None:
        rules = load_language(language)
        self._language = primary(language)
        self._words = {old.lower(): new for old, new in rules.words.items()}
        self._always = [(re.compile(old), new) for old, new in rules.always]
        self._maybe = [(re.compile(old), new, cost) for old, new, cost in rules.maybe]

    def respell(self, word: str) -> str:
        old = word.lower()
        new = self._words.get(old) or self._apply_always(self._likeliest(self._apply_always(old)))
        if new == old:
            return word
        if word.isupper() and len(word) > 1:
            return new.upper()
        return new[:1].upper() + new[1:] if word[0].isupper() else new

    def _apply_always(self, word: str) -> str:
        for old, new in self._always:
            word = old.sub(new, word)
        return word

    def _likeliest(self, word: str) -> str:
        if not self._maybe or not 2 < len(word) <= MAX_LENGTH:
            return word
        best, best_score = word, self._lexicon.get(word.casefold(), UNSEEN)
        if best_score >= COMMON:
            return word
        for candidate, cost in _edited(word, self._edits(word), MAX_COST, MAX_EDITS):
            if (score := self._lexicon.get(candidate.casefold(), 0.0) - cost) > best_score:
                best, best_score = candidate, score
        return best

    def _edits(self, word: str) -> list[Edit]:
        edits = [
            Edit(*site.span(), site.expand(new), cost) for old, new, cost in self._maybe for site in old.finditer(word)
        ]
        return sorted(edits, reverse=True)

    @cached_property
    def _lexicon(self) -> dict[str, float]:
        import wordfreq

        file = wordfreq.available_languages().get(self._language)
        bands = wordfreq.read_cBpack(file) if file else []
        return {word: 9 - centibels / 100 for centibels, band in enumerate(bands) for word in band}


def _edited(word: str, edits: list[Edit], budget: float, depth: int) -> Iterator[tuple[str, float]]:
    """Every affordable choice of edits. They come from right to left, so that none moves the next."""
    for number, edit in enumerate(edits):
        if edit.cost <= budget:
            once = word[: edit.start] + edit.replacement + word[edit.end :]
            yield once, edit.cost
            if depth > 1:
                earlier = [other for other in edits[number + 1 :] if other.end <= edit.start]
                for candidate, cost in _edited(once, earlier, budget - edit.cost, depth - 1):
                    yield candidate, cost + edit.cost
