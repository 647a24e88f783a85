"""Subject fields: one scheme in which the labels of all works and languages meet."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from ingest.languages import pattern, primary
from ingest.records import UNDETERMINED, Article, Division
from ingest.text.folding import fold

LANGUAGES = ("en", "de", "fr")
MIN_ABBREVIATION = 4
"""A label of one word needs this many letters, unless it is listed. A word among several may have one fewer."""
LABEL_WORD = re.compile(r"([^\W\d_]+|&)(\.?)")

Source = Literal["label", "markup", "index"]


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    name: str
    """The English name is also the field's id."""
    broader: str | None
    labels: dict[str, list[str]]
    """Each language has its name for the field, and then the other labels that mean it."""

    @property
    def lineage(self) -> tuple[str, ...]:
        """Name this field and then the broader ones."""
        return (self.name, *(FIELDS[self.broader].lineage if self.broader else ()))


class Classification(NamedTuple):
    """A division's field, with the words that it rests on."""

    field: Field
    quote: str
    source: Source


class _Word(NamedTuple):
    letters: str
    is_abbreviated: bool
    end: int


def _read_scheme() -> dict[str, Field]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Field(name, table.get("broader"), {"en": [name, *table["en"]], "de": table["de"], "fr": table["fr"]})
        for name, table in tables.items()
    }


FIELDS = _read_scheme()


@lru_cache(maxsize=1 << 14)
def field_of_label(label: str, language: str = UNDETERMINED) -> Field | None:
    """Find the field that a printed label or a Wikipedia qualifier names. Of several, the first counts.

    >>> field_of_label("Hist. nat. bot.", "fr").name
    'botany'
    """
    return _narrowest(list(_named_fields(label, primary(language))))


def classify(article: Article, division: Division) -> Classification | None:
    """Find a division's field by its label, its markup, or an index that it refers to."""
    found = [
        Classification(field, quote, source)
        for quote, source in _clues(article, division)
        if (field := field_of_label(quote, article.language))
    ]
    if not found:
        return None
    field = _narrowest([each.field for each in found])
    return next(each for each in found if each.field is field)


def _clues(article: Article, division: Division) -> Iterator[tuple[str, Source]]:
    """Yield the clues, the surest first. A label that follows a reference to an index is a run-in article's."""
    # What follows a person's name is a title or a relative: `Jeanne, Königin von Navarra`.
    is_personal = division.stated("kind") in ("person", "figure")
    indexes = [
        (reference.span[0], reference.within)
        for reference in article.references
        if reference.within and reference.span and division.start <= reference.span[0] < division.end
    ]
    first_index = min((start for start, _ in indexes), default=division.end)
    for statement in division.statements:
        if statement.property == "field" and statement.start < first_index:
            yield str(statement.value), "label"
    for label in division.marked_fields:
        yield label, "markup"
    if is_personal:
        return
    if division.qualifier and article.text.find(division.qualifier, division.start, division.end) < first_index:
        yield division.qualifier, "label"
    for _, index in indexes:
        yield index, "index"


def _narrowest(fields: list[Field]) -> Field | None:
    """Take the first field, or a later one that lies within it."""
    chosen = None
    for field in fields:
        if chosen is None or chosen.name in field.lineage:
            chosen = field
    return chosen


def _named_fields(label: str, language: str) -> Iterator[Field]:
    words, place = _words(label), 0
    while place < len(words):
        field, length = _longest_label(words[place:], language)
        place += length
        # `Histoire de la`, in brackets after a headword, is the beginning of a book's title.
        if field and not pattern(r" (?:@genitive)(?:\b|$)", language).match(label, words[place - 1].end):
            yield field


def _longest_label(words: list[_Word], language: str) -> tuple[Field | None, int]:
    """Find the field whose label takes up most of the first words, and count those words."""
    fitting: defaultdict[tuple[int, bool], set[Field]] = defaultdict(set)
    for label, field in _labels_by_initial(language).get(words[0].letters[0], ()):
        printed = words[: len(label)]
        shortest = MIN_ABBREVIATION - (len(label) > 1)
        if len(printed) == len(label) and all(_fits(*pair, shortest) for pair in zip(printed, label, strict=True)):
            is_exact = tuple(word.letters for word in printed) == label
            fitting[len(label), is_exact].add(field)
    if not fitting:
        return None, 1
    length, _ = best = max(fitting)
    field, *rivals = fitting[best]
    return (None if rivals else field), length


def _fits(word: _Word, whole: str, shortest: int) -> bool:
    may_be_short = word.is_abbreviated and len(word.letters) >= shortest
    return whole.startswith(word.letters) if may_be_short else whole == word.letters


def _words(label: str) -> list[_Word]:
    """Split a label into its folded words. An ampersand is the French `et`, the only language whose labels have one."""
    return [_Word(fold(found[1]) or "et", bool(found[2]), found.end()) for found in LABEL_WORD.finditer(label)]


@cache
def _labels_by_initial(language: str) -> dict[str, list[tuple[tuple[str, ...], Field]]]:
    """Index the folded labels of a language. One that the scheme lacks may use any."""
    index = defaultdict(list)
    for field in FIELDS.values():
        for code in [language] if language in LANGUAGES else LANGUAGES:
            for label in field.labels[code]:
                words = tuple(fold(label).split())
                index[words[0][0]].append((words, field))
    return dict(index)
