"""One edition's divisions under their words, and the ways to find a word without knowing its spelling."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from align.counterparts.passages import Passage
from align.records import Kind
from ingest.records import Article, DivisionKey
from ingest.text.spelling import name_key

Clue = TypeVar("Clue")

CLAUSE_START = re.compile(r"[,;:.] (?=(.{48}))")
"""The first characters of a clause give a reprint away, wherever the headword was cut off from the text."""
FINGERPRINT_CHARACTERS = 220
"""Clauses are sought among so many of an opening's first characters."""


class Lexicon:
    def __init__(self, place: int, articles: Iterable[Article], kinds: Mapping[DivisionKey, Kind]) -> None:
        self.place = place
        """The edition's place in time order."""
        self.passages: dict[str, tuple[Passage, ...]] = {}
        for article in articles:
            for division in article.divisions:
                text = article.text_of(division)
                passage = Passage(division, article.language, text, kinds[division.key], article.form == "fragment")
                word = name_key(division.word, article.language)
                self.passages[word] = (*self.passages.get(word, ()), passage)

    @cached_property
    def other_names(self) -> dict[str, set[str]]:
        """Map each word to the further names that its divisions give."""
        return {word: set().union(*map(_name_keys, passages)) - {word} for word, passages in self.passages.items()}

    @cached_property
    def word_of_name(self) -> dict[str, str]:
        """Map each further name to the word that it belongs to, if only one does."""
        return _unique((name, word) for word, names in self.other_names.items() for name in names)

    @cached_property
    def word_of_fingerprint(self) -> dict[int, str]:
        """Map the clauses that stand under only one word to that word."""
        return _unique(
            (hash(clause), word)
            for word, passages in self.passages.items()
            for passage in passages
            for clause in CLAUSE_START.findall(". " + passage.division.opening[:FINGERPRINT_CHARACTERS].lower())
        )

    @cached_property
    def fingerprints(self) -> dict[str, list[int]]:
        """Map each word to the clauses that stand only under it."""
        by_word = defaultdict(list)
        for fingerprint, word in self.word_of_fingerprint.items():
            by_word[word].append(fingerprint)
        return dict(by_word)

    @cached_property
    def _sorted_words(self) -> tuple[list[str], list[str]]:
        return sorted(self.passages), sorted(word[::-1] for word in self.passages)

    def neighbours(self, word: str) -> list[str]:
        """List the words that sort next to it when read from the front, and from the back."""
        forwards, backwards = self._sorted_words
        front, back = bisect(forwards, word), bisect(backwards, word[::-1])
        behind = [other[::-1] for other in backwards[max(back - 2, 0) : back + 1]]
        return forwards[max(front - 3, 0) : front + 3] + behind


def _name_keys(passage: Passage) -> set[str]:
    return {name_key(name, passage.language) for name in passage.division.names + passage.division.synonyms}


def _unique(pairs: Iterable[tuple[Clue, str]]) -> dict[Clue, str]:
    owners: dict[Clue, str] = {}
    for clue, word in pairs:
        owners[clue] = word if owners.get(clue, word) == word else ""
    return {clue: word for clue, word in owners.items() if word}
