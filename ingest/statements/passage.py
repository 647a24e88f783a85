"""A division's text, with the means to step through it by clauses, words and phrases."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ingest.languages import pattern
from ingest.memo import Memo
from ingest.records import Statement
from ingest.statements.properties import PRECISION
from ingest.statements.words import is_abbreviation, is_adjective, word_test
from ingest.text.folding import ITALICS_MARK

OPENING = 900
"""Only dates of death, inhabitants and coordinates are looked for beyond this many characters."""
SENTENCE_REACH = 400
WORD_REACH = 40
BREAK = (
    r"[,;:()\[\].!?–—](?:(?<=,)(?= @further_adjective)(?P<before_adjective>)|(?<=[,;:])(?!\d)|(?<=[()\[\]])"
    r"|(?<=[.!?])(?=[)\]]? \W?[^\W\d_a-zß-ÿ]| ?[–—]|$)|(?<=[–—])(?<!\d.)(?! ?\d))"
)
"""The marks come first, as one set, so that the search can skip the letters between them."""
START, SENTENCE = attrgetter("start"), attrgetter("sentence")
NEW_SENTENCE = (
    r"\. (?=@capital)(?i:@he_subject|@she_subject|@pronoun|@possessive|@definite|@function_word) (?=[a-z]|\w{4})"
)
LETTERS = r"[^\W\d_]++(?:[-'’][^\W\d_]++)*+"
WORD = rf"(?:@elision|@compound(?!\w)|@abbreviation|{LETTERS}|\d++(?:\.|\w++)?)"
WORD_AND_BLANK = f"({WORD}) ?"
WORD_END = r"(?:(?<=['’.])|(?![\w'’-])) ?"


class Word(Struct, frozen=True, gc=False):
    text: str
    start: int
    end: int
    next: int
    """The following word or punctuation begins here."""


class Clause(Struct, frozen=True, gc=False):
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
        self._patterns, self._phrases, self._runs, self._before_words = _patterns(language)
        self._opening: list[Clause] = []
        self._unread: Iterator[Clause] | None = None
        self.is_a = word_test(language)
        """This tells whether a word is among the phrases of a kind."""

    def close_headword(self, headword: str) -> None:
        """Put a semicolon where the definition follows a headword such as `Alceste, Tochter des Pelias` without one."""
        if ", " in headword and self.text.startswith(f"{headword} ") and self.match("@capital", len(headword) + 1):
            self.text = f"{headword};{self.text[len(headword) + 1 :]}"

    def cut(self, end: int) -> None:
        self.text = self.text[:end]

    def state(self, property: str, value: str | int | float, start: int, end: int) -> Statement:
        end = start + len(self.text[start:end].rstrip())
        if self._removed:
            start += bisect_right(self._removed, start)
            end += bisect_right(self._removed, end - 1)
        return Statement(property, value, self._offset + start, self._offset + end, PRECISION[property])

    def word(self, position: int) -> Word | None:
        found = self._patterns[WORD_AND_BLANK].match(self.text, position)
        return found and Word(found[1], position, found.end(1), found.end())

    def word_before(self, position: int) -> str:
        """Give what stands between the two blanks before a position."""
        return self.text[position - WORD_REACH if position > WORD_REACH else 0 : position].rstrip().rpartition(" ")[2]

    def take(self, phrase: str, position: int) -> int | None:
        """Step over a phrase of whole words, or give None if it does not stand here."""
        found = self._phrases[phrase].match(self.text, position)
        return found and found.end()

    def skip(self, phrase: str, position: int) -> int:
        """Step over a phrase as often as it stands here."""
        found = self._runs[phrase].match(self.text, position)
        return found.end() if found else position

    def match(self, template: str, position: int) -> re.Match[str] | None:
        return self._patterns[template].match(self.text, position)

    def search(self, template: str, start: int = 0, end: int = OPENING) -> re.Match[str] | None:
        return self._patterns[template].search(self.text, start, end)

    def find_all(self, template: str, start: int = 0, end: int = OPENING) -> list[re.Match[str]]:
        return list(self._patterns[template].finditer(self.text, start, end))

    def find_words(self, template: str, start: int = 0, end: int = OPENING) -> list[re.Match[str]]:
        """Find a phrase after a blank or a bracket. This is quicker than trying it at every letter."""
        anchored = self._patterns[template]
        starts = [found.end() for found in self._before_words[template].finditer(self.text, max(0, start - 1), end)]
        first = anchored.match(self.text, 0, end) if start == 0 else None
        return list(filter(None, [first, *(anchored.match(self.text, position, end) for position in starts)]))

    def clauses(self, start: int = 0, end: int = OPENING) -> Iterator[Clause]:
        """Split a stretch at its punctuation, and number the sentences from 0."""
        sentence, depth, text = 0, 0, self.text
        for found in self._patterns[BREAK].finditer(text, start, end):
            mark, place = found[0], found.start()
            if mark == "." and self._closes_abbreviation(place):
                continue
            if found.lastgroup == "before_adjective" and is_adjective(self.word_before(place), self.language):
                # "A large, populous town".
                continue
            if words := text[start:place].lstrip():
                yield Clause(place - len(words), place, sentence, depth > 0)
            start = place + 1
            if mark == ",":
                continue
            if mark in "([":
                depth += 1
            elif mark in ")]":
                depth = max(0, depth - 1)
            elif mark in ".!?" and (not depth or text[start : start + 1] in ")]"):
                sentence += 1
        if words := text[start:end].lstrip():
            stop = min(end, len(text))
            yield Clause(stop - len(words), stop, sentence, depth > 0)

    def opening(self, end: int = OPENING) -> list[Clause]:
        """Give the clauses that begin before a position in the opening. No stretch is split twice, or before need."""
        clauses = self._opening
        if not clauses or clauses[-1].end < end:
            self._unread = self._unread or self.clauses()
            for clause in self._unread:
                clauses.append(clause)
                if clause.end >= end:
                    break
        return clauses[: bisect_left(clauses, end, key=START)]

    def sentence_up_to(self, end: int) -> list[Clause]:
        """Give the clauses of the sentence that leads to a position. Beyond the opening, it just gets a high number."""
        clauses = self.opening(end) if end <= OPENING else list(self.clauses(end - SENTENCE_REACH, end))
        sentence = clauses and clauses[bisect_left(clauses, clauses[-1].sentence, key=SENTENCE) :]
        return sentence if end <= OPENING else [replace(clause, sentence=OPENING) for clause in sentence]

    def _closes_abbreviation(self, stop: int) -> bool:
        """Tell whether a full stop leaves the sentence open. In `under Charles II. He was`, it does not."""
        return is_abbreviation(self.word_before(stop + 1), self.language) and not self.match(NEW_SENTENCE, stop)


_Patterns = Memo[str, re.Pattern[str]]


@cache
def _patterns(language: str) -> tuple[_Patterns, _Patterns, _Patterns, _Patterns]:
    """Give a language's patterns as they stand, as whole words, as runs of whole words, and after a blank."""
    return (
        Memo(lambda phrase: pattern(phrase, language)),
        Memo(lambda phrase: pattern(f"(?:{phrase}){WORD_END}", language)),
        Memo(lambda phrase: pattern(f"(?:(?:{phrase}){WORD_END}){{1,8}}+", language)),
        Memo(lambda phrase: pattern(rf"[ (](?={phrase})", language)),
    )
