"""The full-text index: a positional inverted index beside the stream of all words, as corpus linguists keep it.

Every printed form has a number. The stream holds the articles' words as such numbers, edition after edition, and a
word's position is its place there. A concordance counts occurrences, which an index of documents cannot do quickly.
"""

import json
import re
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ingest.errors import InputError
from ingest.storage.files import connect_read_only
from ingest.text.folding import bare_letters
from ingest.text.spelling import key_version, name_key

Integers = NDArray[np.int32]

TOKEN = re.compile(r"(?:[^\W_]+[\u0300-\u036f\u00ad]*)+")
"""A word or a number. Accents that stand as signs of their own, and soft hyphens, do not part it."""
END_OF_ARTICLE = 0
"""This number stands between articles in the stream, so that no phrase runs from one into the next."""

TABLES, STREAM, POSTINGS, BOUNDS, PASSAGES = "tables.sqlite", "stream.i32", "postings.i32", "bounds.i32", "passages.i32"
FILES = (TABLES, STREAM, POSTINGS, BOUNDS, PASSAGES)
TEXT_INDEX_VERSION = 2
"""Raise it when the files would differ for the same texts."""

_HEADWORD_SLACK = 8
"""A text may print its headword with a few more signs."""
_CONFUSED = str.maketrans("fjv", "siu")
"""OCR reads the long s as f, and old print does not tell the others apart."""
_WAVERING = str.maketrans("fad", "set", "h")
"""Old spelling wavers between these, and puts h at will. A language's rules may have made a new f."""


class Passages(NamedTuple):
    """Stretches of text that lie within one division and are short enough to be read again for each line."""

    position: Integers
    article: Integers
    start: Integers
    end: Integers
    """These two are offsets in the article's text with its headword."""
    number: Integers
    """This is the division's."""
    stratum: Integers


class Stratum(NamedTuple):
    """All divisions that have the same edition, kind and field."""

    edition: str
    kind: str
    field: str
    words: int


class Form(NamedTuple):
    number: int
    printed: str


def form_key(word: str, language: str) -> str:
    """Make a lossy key on which a word's spellings and misreadings agree. It finds candidates and proves nothing."""
    return name_key(bare_letters(word).translate(_CONFUSED), language).translate(_WAVERING)


def with_headword(headword: str, text: str) -> str:
    """Give an article as it is searched and quoted. Some encodings keep the headword out of the text."""
    head = TOKEN.findall(headword.lower())
    opening = TOKEN.findall(text[: len(headword) + _HEADWORD_SLACK].lower())
    return text if opening[: len(head)] == head else f"{headword.rstrip(',;:')} {text}"


def text_seal_of(folder: Path, languages: Iterable[str]) -> str:
    """Describe a finished index. One of another version or other keys, or with a file cut short, no longer matches."""
    sizes = {name: (folder / name).stat().st_size for name in FILES}
    keys = {language: key_version(language) for language in languages}
    return json.dumps({"version": TEXT_INDEX_VERSION, "keys": keys, "sizes": sizes}, sort_keys=True)


class TextIndex:
    """Reads the index, whose arrays are mapped into memory. It is safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tables = connect_read_only(folder / TABLES)
        self.stream, self._postings, self._bounds = (_map(folder / name) for name in (STREAM, POSTINGS, BOUNDS))
        self.passages = Passages(*_map(folder / PASSAGES).reshape(len(Passages._fields), -1))
        self.strata = [Stratum(*row) for row in self._tables.execute("SELECT * FROM strata ORDER BY rowid")]
        self.languages: list[str] = [language for (language,) in self._tables.execute("SELECT * FROM languages")]
        self.vocabulary_size = len(self._bounds) - 1

    def forms(self, language: str, keys: Iterable[str]) -> list[Form]:
        return self._forms("key IN (SELECT value FROM json_each(?))", language, json.dumps(list(keys)))

    def longer_forms(self, language: str, key: str, letters: int) -> list[Form]:
        """List the forms whose key begins with this one and has at most so many letters more."""
        clause = "key > ? AND key < ? || char(0x10ffff) AND length(key) <= ?"
        return self._forms(clause, language, key, key, len(key) + letters)

    def positions(self, numbers: Iterable[int], *more: Integers) -> Integers:
        """List in order where the forms with these numbers stand, together with any further positions."""
        runs = [self._postings[self._bounds[number] : self._bounds[number + 1]] for number in numbers]
        merged = np.concatenate([np.zeros(0, np.int32), *runs, *more])
        # The stable sort merges runs that are in order already.
        merged.sort(kind="stable")
        return merged

    def frequencies(self, numbers: Integers) -> Integers:
        return self._bounds[numbers + 1] - self._bounds[numbers]

    def passages_at(self, positions: Integers) -> NDArray[np.intp]:
        return np.searchsorted(self.passages.position, positions, "right") - 1

    def article(self, number: int) -> tuple[str, str]:
        """Give an article's edition and id."""
        ((edition, entry),) = self._select("SELECT edition, entry FROM articles WHERE number = ?", number)
        return edition, entry

    def _forms(self, clause: str, language: str, *values: str | int) -> list[Form]:
        rows = self._select(f"SELECT number, printed FROM forms WHERE language = ? AND {clause}", language, *values)
        return list(map(Form._make, rows))

    def _select(self, statement: str, *values: str | int) -> list[Any]:
        try:
            return self._tables.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise InputError.at(self._folder, f"is damaged ({error}); delete it, and it is made again") from error


def _map(file: Path) -> Integers:
    return np.asarray(np.memmap(file, np.int32, "r"))
