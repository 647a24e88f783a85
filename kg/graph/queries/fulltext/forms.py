"""The printed forms that a typed word finds in the index."""

from collections.abc import Iterator
from os.path import commonprefix
from string import ascii_lowercase
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

import numpy as np
from numpy.typing import NDArray

from align.history.misreadings import is_real_word
from ingest.errors import InputError
from ingest.text.spelling import modernise
from kg.graph.queries.fulltext.inflections import MAX_ENDING, MIN_STEM, Lexeme, plain
from kg.graph.queries.fulltext.long_s import LongS, readings
from kg.graph.queries.fulltext.terms import WILDCARD
from kg.graph.store.text_index import Form, Integers, TextIndex, form_key

Codes = NDArray[np.uint16]

MIN_BEGINNING = 3
MAX_WORD_LETTERS = 60
MAX_SPELLINGS = 2000

_LONG_S: WeakKeyDictionary[TextIndex, dict[str, LongS]] = WeakKeyDictionary()


class Spelling(NamedTuple):
    """A form without regard to case."""

    printed: str
    reading: str = ""
    """If an f in it is taken for a long s, this is the word that is meant."""

    @property
    def label(self) -> str:
        return f"{self.printed} ({self.reading})" if self.reading else self.printed


class WordForms:
    """Holds the forms that one typed word finds. Each spelling has a code, and 0 is that of all other words."""

    def __init__(self, index: TextIndex, typed: str, exact: bool) -> None:
        self._index = index
        self.spellings = [Spelling("")]
        self.doubtful: list[Form] = []
        """These real words, such as `fame` for `same`, are found only in those places where they seem misread."""
        self._spelling_codes: dict[Spelling, int] = {}
        self._codes: dict[int, int] = {}
        self._misread: list[tuple[Integers, int]] = []
        self._borrowed: list[Integers] = []
        for language in index.languages:
            if typed.endswith(WILDCARD):
                self._add_beginning(plain(typed.removesuffix(WILDCARD)), language, exact)
            else:
                (self._add_exact if exact else self._add_lexeme)(typed, language)

    @property
    def frequency(self) -> int:
        own = self._index.frequencies(np.fromiter(self._codes, np.int32))
        return int(own.sum()) + sum(map(len, self._borrowed))

    def positions(self) -> Integers:
        return self._index.positions(self._codes, *self._borrowed)

    def codes_at(self, positions: Integers) -> Codes:
        """Give the code of the word at each of these positions, which are in order."""
        table = np.zeros(self._index.vocabulary_size, np.uint16)
        table[list(self._codes)] = list(self._codes.values())
        codes = table.take(self._index.stream.take(positions, mode="clip"))
        for misread, code in self._misread if len(positions) else ():
            places = np.minimum(positions.searchsorted(misread), len(positions) - 1)
            codes[places[positions[places] == misread]] = code
        return codes

    def own_codes_at(self, positions: Integers) -> Codes:
        """Give the same for positions that are known to have the word. If it has one spelling, nothing is read."""
        return np.ones(len(positions), np.uint16) if len(self.spellings) == 2 else self.codes_at(positions)

    def _add_exact(self, typed: str, language: str) -> None:
        for form in self._index.forms(language, [form_key(typed, language)]):
            if plain(form.printed) == plain(typed):
                self._codes[form.number] = self._code(form)

    def _add_beginning(self, beginning: str, language: str, exact: bool) -> None:
        if len(beginning) < MIN_BEGINNING:
            raise InputError(f"a * needs at least {MIN_BEGINNING} letters before it")
        # The key of a word's last letters depends on those that follow.
        key = commonprefix([form_key(beginning + letter, language) for letter in ascii_lowercase])  # noqa: RUF071
        for form in self._index.forms(language, [key]) + self._index.longer_forms(language, key, MAX_WORD_LETTERS):
            if plain(form.printed).startswith(beginning):
                self._codes[form.number] = self._code(form)
            elif not exact and (reading := _reading_that_begins(form.printed, beginning, language)) is not None:
                self._codes[form.number] = self._code(form, reading)
            if len(self.spellings) > MAX_SPELLINGS:
                raise InputError(f"more than {MAX_SPELLINGS:,} words begin with {beginning!r}; type more letters")

    def _add_lexeme(self, typed: str, language: str) -> None:
        if not is_real_word(typed, language):
            # One who copies `flave` from a text wants `slave` too.
            typed = next((other for other in readings(typed) if is_real_word(other, language)), typed)
        lexeme = Lexeme(typed, language)
        for form in sorted(set(self._candidates(lexeme, language))):
            others = readings(form.printed)
            if lexeme.has_form(form.printed):
                self._codes[form.number] = self._code(form)
                # What is printed as it was typed is always found, but it is marked where it seems to be another word.
                if reading := next((other for other in others if is_real_word(other, language)), ""):
                    self._add_misread(form, reading, language)
            elif reading := next(filter(lexeme.has_reading, others), ""):
                if is_real_word(form.printed, language):
                    self._borrowed.append(self._add_misread(form, reading, language))
                    self.doubtful.append(form)
                else:
                    self._codes[form.number] = self._code(form, reading)

    def _candidates(self, lexeme: Lexeme, language: str) -> Iterator[Form]:
        yield from self._index.forms(language, {form_key(spelling, language) for spelling in lexeme.spellings()})
        for lemma in lexeme.lemmas:
            if len(lemma) >= MIN_STEM:
                yield from self._index.longer_forms(language, form_key(lemma, language), MAX_ENDING)

    def _add_misread(self, form: Form, reading: str, language: str) -> Integers:
        models = _LONG_S.setdefault(self._index, {})
        if language not in models:
            models[language] = LongS(proxy(self._index), language)
        positions = models[language].misread(form, reading)
        self._misread.append((positions, self._code(form, reading)))
        return positions

    def _code(self, form: Form, reading: str = "") -> int:
        if (spelling := Spelling(plain(form.printed), plain(reading))) not in self._spelling_codes:
            self._spelling_codes[spelling] = len(self.spellings)
            self.spellings.append(spelling)
        return self._spelling_codes[spelling]


def _reading_that_begins(printed: str, beginning: str, language: str) -> str | None:
    """Give the word with a long s that a form stands for, or an empty one if it begins so in today's spelling."""
    if modernise(printed, language).lower().startswith(beginning):
        return ""
    others = (other for other in readings(printed) if plain(other).startswith(beginning))
    reading = next((other for other in others if is_real_word(other, language)), None)
    return None if reading and is_real_word(printed, language) else reading
