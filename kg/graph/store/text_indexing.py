"""Writes the full-text index, and opens it. One that is missing or out of date is made from the stored texts."""

import logging
import shutil
import sqlite3
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ingest.errors import InputError
from ingest.languages import primary
from ingest.storage.cache import files_digest, records_digest
from ingest.storage.files import blaming
from ingest.text.folding import fold
from kg.graph.store.folder import SEAL, STORE, TEXT_INDEX, TRIPLES, writable_store
from kg.graph.store.text_index import (
    BOUNDS,
    END_OF_ARTICLE,
    FILES,
    PASSAGES,
    POSTINGS,
    STREAM,
    TABLES,
    TOKEN,
    Integers,
    Passages,
    TextIndex,
    form_key,
    text_seal_of,
    with_headword,
)
from kg.graph.store.texts import Part, Text, texts_in_store
from kg.graph.store.triples import READ_ERRORS, TripleStore

ORIGIN = "origin.txt"
PASSAGE_CHARACTERS = 1500
BLOCK_WORDS = 1 << 20
"""The stream is inverted in blocks of this size, so that only the postings themselves are in memory."""

_NUMBER_BYTES = 4
_ASCII_SIGNS_TO_BLANKS = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256))
_SCHEMA = """
PRAGMA journal_mode = OFF;
CREATE TABLE forms (language, key, number, printed, PRIMARY KEY (language, key, number)) WITHOUT ROWID;
CREATE TABLE articles (number INTEGER PRIMARY KEY, edition, entry);
CREATE TABLE strata (edition, kind, field, words);
CREATE TABLE languages (language);
"""

log = logging.getLogger(__name__)


class _Vocabulary(dict[bytes, bytes]):
    """Numbers one language's forms. Splitting bytes at ASCII signs first spares most words any pattern matching."""

    def __init__(self, numbers: Iterator[int]) -> None:
        self._numbers = numbers
        self.forms: list[bytes] = []

    def __missing__(self, chunk: bytes) -> bytes:
        if chunk.isascii() or (tokens := [token.encode() for token in TOKEN.findall(chunk.decode())]) == [chunk]:
            self.forms.append(chunk)
            self[chunk] = _pack(next(self._numbers))
            return self[chunk]
        return b"".join(map(self.__getitem__, tokens))

    def encode(self, text: str) -> bytes:
        """Give the packed numbers of what `TOKEN` finds in a text."""
        return b"".join(map(self.__getitem__, text.encode().translate(_ASCII_SIGNS_TO_BLANKS).split()))


class _StreamWriter:
    """Appends articles to the stream, and notes their passages."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._numbers = iter(range(END_OF_ARTICLE + 1, 1 << 31))
        self._position = 0
        self.vocabularies: dict[str, _Vocabulary] = {}
        self.strata: dict[tuple[str, str, str], int] = {}
        self.words: Counter[int] = Counter()
        self.passages = array("i")
        self._end_article()

    def add(self, article: int, text: Text) -> None:
        if (language := primary(text.language)) not in self.vocabularies:
            self.vocabularies[language] = _Vocabulary(self._numbers)
        whole = with_headword(text.headword, text.text)
        for part, start, end in _passages(whole, text.parts, len(whole) - len(text.text)):
            stratum = self.strata.setdefault((text.edition, part.kind, part.field), len(self.strata))
            self.passages.extend((self._position, article, start, end, part.number, stratum))
            self.words[stratum] += self._write(self.vocabularies[language].encode(whole[start:end]))
        self._end_article()

    def finish(self) -> Integers:
        """Return the passages by column. A last, empty one tells where the stream ends."""
        self.passages.extend((self._position, 0, 0, 0, 0, 0))
        return np.frombuffer(self.passages, np.int32).reshape(-1, len(Passages._fields)).T

    def _end_article(self) -> None:
        self._write(_pack(END_OF_ARTICLE))

    def _write(self, packed: bytes) -> int:
        words = self._file.write(packed) // _NUMBER_BYTES
        self._position += words
        return words


def write_text_index(texts: Iterable[Text], editions: Sequence[str], folder: Path) -> None:
    """Index the texts in the order of these editions, and of their headwords in each."""
    rank = {edition: place for place, edition in enumerate(editions)}
    ordered = sorted(texts, key=lambda text: (rank[text.edition], fold(text.headword), len(text.entry), text.entry))
    folder.mkdir(parents=True)
    with (folder / STREAM).open("wb") as file:
        writer = _StreamWriter(file)
        for number, text in enumerate(ordered):
            writer.add(number, text)
    (folder / PASSAGES).write_bytes(writer.finish().tobytes())
    _write_tables(writer, ordered, folder / TABLES)
    languages = list(writer.vocabularies)
    size = 1 + sum(len(vocabulary.forms) for vocabulary in writer.vocabularies.values())
    del writer, ordered
    bounds, postings = _invert(folder / STREAM, size)
    (folder / BOUNDS).write_bytes(bounds.data)
    (folder / POSTINGS).write_bytes(postings.data)
    (folder / SEAL).write_text(text_seal_of(folder, languages), encoding="utf-8")


def update_text_index(texts: Sequence[Text], editions: Sequence[str], folder: Path, earlier: Path | None) -> None:
    """Copy an earlier index if it was made from the same texts and is unharmed, or else write one."""
    source = records_digest([editions, *texts])
    if earlier and _is_made_from(source, earlier):
        shutil.copytree(earlier, folder)
    else:
        write_text_index(texts, editions, folder)
        (folder / ORIGIN).write_text(_origin(source, folder), encoding="utf-8")


def open_text_index(generation: Path, store: TripleStore, editions: Sequence[str]) -> TextIndex:
    from filelock import FileLock

    if index := _open(generation / STORE / TEXT_INDEX):
        return index
    if not (generation / TRIPLES).is_file():
        raise InputError.at(generation.parent, "was built again or deleted since it was opened; open it anew")
    folder = writable_store(generation) / TEXT_INDEX
    with blaming(folder), FileLock(folder.with_suffix(".lock")):
        if index := _open(folder):
            return index
        log.info("Indexing the texts of %s, which is needed only once.", generation.parent)
        shutil.rmtree(folder, ignore_errors=True)
        write_text_index(texts_in_store(store), editions, folder)
        return TextIndex(folder)


def _open(folder: Path) -> TextIndex | None:
    with suppress(*READ_ERRORS, ValueError):
        seal = (folder / SEAL).read_text(encoding="utf-8")
        if seal == text_seal_of(folder, (index := TextIndex(folder)).languages):
            return index
    return None


def _origin(source: str, folder: Path) -> str:
    """Tie the digest of the texts to that of the index which was made from them."""
    return f"{source} {files_digest(folder / name for name in FILES)}"


def _is_made_from(source: str, folder: Path) -> bool:
    with suppress(OSError, ValueError):
        return bool(_open(folder)) and (folder / ORIGIN).read_text(encoding="utf-8") == _origin(source, folder)
    return False


def _pack(number: int) -> bytes:
    return array("i", [number]).tobytes()


def _passages(text: str, parts: list[Part], offset: int) -> Iterator[tuple[Part, int, int]]:
    """Cut the whole text where its divisions begin, and long divisions at blanks."""
    parts = sorted(parts)
    cuts = [0, *(offset + part.start for part in parts[1:]), len(text)]
    for part, (start, end) in zip(parts, pairwise(cuts), strict=True):
        while (blank := text.find(" ", start + PASSAGE_CHARACTERS, end)) >= 0:
            yield part, start, blank
            start = blank
        yield part, start, end


def _write_tables(writer: _StreamWriter, texts: Sequence[Text], file: Path) -> None:
    forms = (
        (language, form_key(printed, language), array("i", vocabulary[form])[0], printed)
        for language, vocabulary in writer.vocabularies.items()
        for form in vocabulary.forms
        for printed in [form.decode()]
    )
    articles = ((number, text.edition, text.entry) for number, text in enumerate(texts))
    strata = ((*stratum, writer.words[number]) for stratum, number in writer.strata.items())
    try:
        with closing(sqlite3.connect(file)) as database, database:
            database.executescript(_SCHEMA)
            database.executemany("INSERT INTO forms VALUES (?, ?, ?, ?)", sorted(forms))
            database.executemany("INSERT INTO articles VALUES (?, ?, ?)", articles)
            database.executemany("INSERT INTO strata VALUES (?, ?, ?, ?)", strata)
            database.executemany("INSERT INTO languages VALUES (?)", zip(writer.vocabularies))
    except sqlite3.OperationalError as error:
        raise OSError(None, str(error), str(file)) from error


def _invert(stream: Path, size: int) -> tuple[Integers, Integers]:
    """Sort the positions by their forms' numbers, with a counting sort. The bounds tell where each form's begin."""
    totals = sum(np.bincount(block, minlength=size) for _, block in _blocks(stream))
    bounds = np.cumulative_sum(totals, include_initial=True).astype(np.int32)
    postings = np.empty(bounds[-1], np.int32)
    free = bounds[:-1].astype(np.intp)
    for first, block in _blocks(stream):
        places = np.arange(len(block))
        # Sorting numbers and places packed together is several times as fast as a stable `argsort`.
        numbers, order = np.divmod(np.sort(block.astype(np.int64) * BLOCK_WORDS + places), BLOCK_WORDS)
        counts = np.bincount(block, minlength=size)
        shifts = free - (np.cumsum(counts) - counts)
        postings[shifts[numbers] + places] = first + order
        free += counts
    return bounds, postings


def _blocks(stream: Path) -> Iterator[tuple[int, Integers]]:
    for first in range(0, stream.stat().st_size // _NUMBER_BYTES, BLOCK_WORDS):
        yield first, np.fromfile(stream, np.int32, BLOCK_WORDS, offset=first * _NUMBER_BYTES)
