"""A division's text, with the means to step through it by clauses, words and phrases."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from ingest.languages import pattern
from ingest.records import Statement
from ingest.statements.properties import PRECISION
from ingest.statements.words import is_a, is_abbreviation, is_adjective
from ingest.text.folding import ITALICS_MARK

OPENING = 900
"""Only dates of death, inhabitants and coordinates are looked for beyond this many characters."""
SENTENCE_REACH = 400
BREAK = re.compile(r"[,;:](?!\d)|[()\[\]]|[.!?](?=[)\]]? \W?[^\W\d_a-zß-ÿ]| ?[–—]|$)|[–—](?<!\d.)(?! ?\d)")
NEW_SENTENCE = (
    r"\. (?=@capital)(?i:@he_subject|@she_subject|@pronoun|@possessive|@definite|@function_word) (?=[a-z]|\w{4})"
)
LETTERS = r"[^\W\d_]++(?:[-'’][^\W\d_]++)*+"
WORD = rf"(?:@elision|@compound(?!\w)|@abbreviation|{LETTERS}|\d++(?:\.|\w++)?)"
WORD_END = r"(?:(?<=['’.])|(?![\w'’-])) ?"


class Word(NamedTuple):
    text: str
    start: int
    end: int
    next: int
    """The following word or punctuation begins here."""


class Clause(NamedTuple):
    """A stretch between two marks of punctuation."""

    start: int
    end: int
    sentence: int
    is_bracketed: bool


class Passage:
    """Offsets count in `text`, which lacks the marks for italics. Statements get those of the printed text."""

    def __init__(self, printed: str, language: str, name: str = "", offset: int = 0) -> None:
        self.language = language
        self.name = name
        """This is the subject's name, if it is known."""
        self.text = printed.replace("ſ", "s").replace("\n", " ")
        self._offset = offset
        self._removed: list[int] = []
        if "*" in printed:
            self._removed = [mark.start() - count for count, mark in enumerate(ITALICS_MARK.finditer(self.text))]
            self.text = ITALICS_MARK.sub("", self.text)
        self._match_word = pattern(f"({WORD}) ?", language).match

    def close_headword(self, headword: str) -> None:
        """Put a semicolon where the definition follows a headword such as `Alceste, Tochter des Pelias` without one."""
        if ", " in headword and self.text.startswith(f"{headword} ") and self.match("@capital", len(headword) + 1):
            self.text = f"{headword};{self.text[len(headword) + 1 :]}"

    def cut(self, end: int) -> None:
        self.text = self.text[:end]

    def state(self, property: str, value: str | int | float, start: int, end: int) -> Statement:
        last = start + len(self.text[start:end].rstrip()) - 1
        first, last = (self._offset + place + bisect_right(self._removed, place) for place in (start, last))
        return Statement(property, value, first, last + 1, PRECISION[property])

    def word(self, position: int) -> Word | None:
        found = self._match_word(self.text, position)
        return found and Word(found[1], position, found.end(1), found.end())

    def word_before(self, position: int) -> str:
        """Give what stands between the two blanks before a position."""
        return self.text[max(0, position - 40) : position].rstrip().rpartition(" ")[2]

    def is_a(self, kind: str, word: str) -> bool:
        return is_a(kind, word, self.language)

    def take(self, phrase: str, position: int) -> int | None:
        """Step over a phrase of whole words, or give None if it does not stand here."""
        found = _whole_words(phrase, "", self.language).match(self.text, position)
        return found and found.end()

    def skip(self, phrase: str, position: int) -> int:
        """Step over a phrase as often as it stands here."""
        found = _whole_words(phrase, "{1,8}+", self.language).match(self.text, position)
        return found.end() if found else position

    def match(self, template: str, position: int) -> re.Match[str] | None:
        return pattern(template, self.language).match(self.text, position)

    def search(self, template: str, start: int = 0, end: int = OPENING) -> re.Match[str] | None:
        return pattern(template, self.language).search(self.text, start, end)

    def find_all(self, template: str, start: int = 0, end: int = OPENING) -> list[re.Match[str]]:
        return list(pattern(template, self.language).finditer(self.text, start, end))

    def clauses(self, start: int = 0, end: int = OPENING) -> Iterator[Clause]:
        """Split a stretch at its punctuation, and number the sentences from 0."""
        sentence, depth, text = 0, 0, self.text
        for found in BREAK.finditer(text, start, end):
            mark, place = found[0], found.start()
            if mark == "." and self._closes_abbreviation(place):
                continue
            if mark == "," and self._parts_adjectives(place):
                continue
            if words := text[start:place].lstrip():
                yield Clause(place - len(words), place, sentence, depth > 0)
            start = place + 1
            if mark in "([":
                depth += 1
            elif mark in ")]":
                depth = max(0, depth - 1)
            elif mark in ".!?" and (not depth or text[start : start + 1] in ")]"):
                sentence += 1
        if words := text[start:end].lstrip():
            stop = min(end, len(text))
            yield Clause(stop - len(words), stop, sentence, depth > 0)

    @cached_property
    def opening(self) -> list[Clause]:
        return list(self.clauses())

    def sentence_up_to(self, end: int) -> list[Clause]:
        """Give the clauses of the sentence that leads to a position. Beyond the opening, it just gets a high number."""
        if end <= OPENING:
            clauses = [clause for clause in self.opening if clause.start < end]
        else:
            clauses = list(self.clauses(end - SENTENCE_REACH, end))
        sentence = [clause for clause in clauses if clause.sentence == clauses[-1].sentence]
        return sentence if end <= OPENING else [clause._replace(sentence=OPENING) for clause in sentence]

    def _closes_abbreviation(self, stop: int) -> bool:
        """Tell whether a full stop leaves the sentence open. In `under Charles II. He was`, it does not."""
        return is_abbreviation(self.word_before(stop + 1), self.language) and not self.match(NEW_SENTENCE, stop)

    def _parts_adjectives(self, comma: int) -> bool:
        """Tell whether a comma stands inside a noun phrase: `a large, populous town`."""
        word = self.word_before(comma)
        return is_adjective(word, self.language) and bool(self.match(", @further_adjective", comma))


@cache
def _whole_words(phrase: str, repeat: str, language: str) -> re.Pattern[str]:
    return pattern(f"(?:(?:{phrase}){WORD_END}){repeat}", language)
