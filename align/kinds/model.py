"""Whether a division or a page is about a person, a location, an object or something abstract.

A linear SVM decides from the first words. It is fitted in `training`; predicting needs its weights alone.
"""

import re
from array import array
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import get_args

import msgspec
import numpy as np

from align.records import Kind
from align.scoring.model_files import read_model
from ingest.records import Division, DivisionKey
from ingest.wikipedia.records import Page
from ingest.wikipedia.titles import split_title

KINDS: tuple[Kind, ...] = get_args(Kind)
FORMAT = 1
BUNDLED = Path(__file__).with_name("kinds.json")

WORDS = 48
LEAD_CHARACTERS = 300
EMPHASIS = 1 / (1 + np.arange(WORDS) / 12)
"""A word counts for less the later it comes."""
HEADWORD, LIFE, GENDER = "^", "†", "⚥"
"""Signs that stand among the words for a headword, for dates of birth or death, and for a known gender."""
PUNCTUATION = ".,;:!?()[]\"'»«"
BRACKET = re.compile(r"\([^()]*\)")
LIFE_SPAN = re.compile(r"\d{4}\)|[†*]|\d{3}.*–")


class KindWeights(msgspec.Struct, frozen=True):
    """The model file's numbers come in the order of `KINDS`."""

    format: int
    command: str
    intercepts: tuple[float, float, float, float]
    features: dict[str, tuple[float, float, float, float]]


class KindModel:
    def __init__(self, weights: KindWeights) -> None:
        self._weights = weights
        self._packed_scores = lru_cache(1 << 17)(self._score_word)

    def predict(self, bags: Sequence[Sequence[str]]) -> list[Kind]:
        size = WORDS * len(KINDS) * array("d").itemsize
        packed = b"".join(b"".join(map(self._packed_scores, bag)).ljust(size, b"\0") for bag in bags)
        scores = np.frombuffer(packed).reshape(len(bags), WORDS, len(KINDS)) * EMPHASIS[:, None]
        totals = scores.sum(axis=1) + self._weights.intercepts
        return [KINDS[best] for best in totals.argmax(axis=1).tolist()]

    def predict_pages(self, pages: Sequence[Page]) -> list[Kind | None]:
        """A page without a lead has no kind."""
        kinds = self.predict([words_of_page(page) for page in pages])
        return [kind if page.text else None for page, kind in zip(pages, kinds, strict=True)]

    def _score_word(self, word: str) -> bytes:
        known = [(0.0,) * len(KINDS), *filter(None, map(self._weights.features.get, features(word)))]
        return array("d", map(sum, zip(*known, strict=True))).tobytes()


def kinds_of_divisions(divisions: Sequence[Division], model: Path | None = None) -> dict[DivisionKey, Kind]:
    kinds = load_kind_model(model).predict([words_of_division(division) for division in divisions])
    return {division.key: kind for division, kind in zip(divisions, kinds, strict=True)}


def words_of_division(division: Division) -> list[str]:
    facts = division.facts
    signs = [LIFE] * bool(facts.born or facts.died) + [GENDER] * bool(facts.gender)
    words = f"{division.qualifier} {division.opening}".split(maxsplit=WORDS)
    return [HEADWORD + division.word[-4:], *signs, *words][:WORDS]


def words_of_page(page: Page) -> list[str]:
    """Skip the names, brackets and pronunciations that begin a lead, which would push its definition back."""
    name, qualifier = split_title(page.title)
    lead = BRACKET.sub(
        lambda bracket: f" {LIFE} " if LIFE_SPAN.search(bracket[0]) else " ", page.text[:LEAD_CHARACTERS]
    )
    name_words = name.split()
    words = [word for word in f"{qualifier} {lead}".split() if word not in name_words and not word.isupper()]
    return [HEADWORD + name[-4:], *words][:WORDS]


def features(word: str) -> list[str]:
    """List a headword's endings, or a word and its 4-grams, so that `Hafenstadt` learns from `Hauptstadt`."""
    if word.startswith(HEADWORD):
        return [HEADWORD + word.removeprefix(HEADWORD)[-length:].lower() for length in (2, 3, 4)]
    word = word.strip(PUNCTUATION).lower()
    if word.isdigit():
        return ["0" * min(len(word), 5)]
    word = f" {word} "
    return [word, *(word[start : start + 4] for start in range(len(word) - 3))]


def load_kind_model(file: Path | None = None) -> KindModel:
    """Load the bundled model, or a file that `kg train kinds` wrote."""
    file = file or BUNDLED
    status = file.stat()
    return _load(file, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=2)
def _load(file: Path, *size_and_time: int) -> KindModel:
    return KindModel(read_model(file, KindWeights, FORMAT, "kinds"))
