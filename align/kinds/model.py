"""Whether a division or a page is about a person, a location, an object or something abstract.

A linear SVM decides from the first words. It is fitted in `kinds_training`; predicting needs its weights alone.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import get_args

import msgspec
import numpy as np

from align.kinds.classes import kind_of_item
from align.records import Kind
from align.scoring.model_files import read_model
from ingest.records import Article, Division, DivisionKey
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.titles import split_title

KINDS: tuple[Kind, ...] = get_args(Kind)
FORMAT = 1
BUNDLED = Path(__file__).with_name("kinds.json")

WORDS = 48
EMPHASIS = 1 / (1 + np.arange(WORDS) / 12)
"""What a word counts for at each place."""
HEADWORD, LIFE, GENDER = "^", "†", "⚥"
"""Signs that stand among the words for a headword, for dates of birth or death, and for a known gender."""
PUNCTUATION = ".,;:!?()[]\"'»«"
BRACKET = re.compile(r"\([^()]*\)")
LIFE_SPAN = re.compile(r"\d{4}\)|[†*]|\d{3}.*–")


class Weights(msgspec.Struct, frozen=True):
    """The model file. Numbers come in the order of `KINDS`."""

    format: int
    command: str
    intercepts: tuple[float, float, float, float]
    features: dict[str, tuple[float, float, float, float]]


class KindModel:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._packed_scores = lru_cache(1 << 17)(self._score_word)

    def predict(self, bags: Sequence[Sequence[str]]) -> list[Kind]:
        size = WORDS * len(KINDS) * array("d").itemsize
        packed = b"".join(b"".join(map(self._packed_scores, bag)).ljust(size, b"\0") for bag in bags)
        scores = np.frombuffer(packed).reshape(len(bags), WORDS, len(KINDS)) * EMPHASIS[:, None]
        return [KINDS[best] for best in (scores.sum(axis=1) + self._weights.intercepts).argmax(axis=1).tolist()]

    def _score_word(self, word: str) -> bytes:
        known = [(0.0,) * len(KINDS), *filter(None, map(self._weights.features.get, features(word)))]
        return array("d", map(sum, zip(*known, strict=True))).tobytes()


def kinds_of_divisions(articles: Iterable[Article], model: Path | None = None) -> dict[DivisionKey, Kind]:
    divisions = [division for article in articles for division in article.divisions]
    kinds = load_model(model).predict([words_of_division(division) for division in divisions])
    return {division.key: kind for division, kind in zip(divisions, kinds, strict=True)}


def kinds_of_pages(pages: Sequence[Page], model: Path | None = None) -> list[Kind | None]:
    """None for a page without a lead."""
    kinds = load_model(model).predict([words_of_page(page) for page in pages])
    return [kind if page.text else None for page, kind in zip(pages, kinds, strict=True)]


def overruled(kind: Kind, item: Item | None) -> Kind:
    """The kind that a linked item's classes say, if they say one."""
    return (item and kind_of_item(item)) or kind


def words_of_division(division: Division) -> list[str]:
    facts = division.facts
    signs = [LIFE] * bool(facts.born or facts.died) + [GENDER] * bool(facts.gender)
    words = f"{division.qualifier} {division.opening}".split(maxsplit=WORDS)
    return [HEADWORD + division.word[-4:], *signs, *words][:WORDS]


def words_of_page(page: Page) -> list[str]:
    """A lead begins with names, brackets and pronunciations, which would push its definition back."""
    name, qualifier = split_title(page.title)
    lead = BRACKET.sub(lambda bracket: f" {LIFE} " if LIFE_SPAN.search(bracket[0]) else " ", page.text[:300])
    own = name.split()
    words = [word for word in f"{qualifier} {lead}".split() if word not in own and not word.isupper()]
    return [HEADWORD + name[-4:], *words][:WORDS]


def features(word: str) -> list[str]:
    """The word and its runs of four letters, so that `Hafenstadt` learns from `Hauptstadt`; a headword's endings."""
    if word.startswith(HEADWORD):
        return [HEADWORD + word.removeprefix(HEADWORD)[-length:].lower() for length in (2, 3, 4)]
    word = word.strip(PUNCTUATION).lower()
    if word.isdigit():
        return ["0" * min(len(word), 5)]
    word = f" {word} "
    return [word, *(word[start : start + 4] for start in range(len(word) - 3))]


def load_model(file: Path | None = None) -> KindModel:
    """The bundled model, or a file that `kg train kinds` wrote."""
    file = file or BUNDLED
    status = file.stat()
    return _load(file, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=2)
def _load(file: Path, *state: int) -> KindModel:
    return KindModel(read_model(file, Weights, FORMAT, "kinds"))
