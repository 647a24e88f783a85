"""A division as the choice among namesakes sees it, whether it uses a name or bears one."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Literal

from align.properties import CONTAINING
from align.records import Kind
from ingest.records import Article, Division, DivisionKey
from ingest.statements.words import is_a, look_up
from ingest.text.folding import bare_letters

Sort = Literal["person", "figure", "water", "town", "land", "place", "thing", "unknown"]
"""A `place` is one that the text does not tell to be a water, a town or a land."""

CONVERSE = {"child_of": "parent_of", "parent_of": "child_of", "spouse_of": "spouse_of", "sibling_of": "sibling_of"}
SIGNS_OF_A_TOWN = frozenset(["capital_of", "on_water", "latitude"])
SEARCHED_TEXT = 4000
OPENING = 400
FIRST_WORDS = 40
DEFINITION = 160
NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Þ][^\W\d_]{2,}+(?![.] ?\d| \d)")
CITATION = re.compile(r"([A-ZÀ-Þ][^\W\d_]+\.? \d{1,3})[:,]\s?(\d{1,3})")
"""This is a book with its chapter and verse, as in `Gen. 25:13`."""


class Subject:
    """Holds what is known of a division's subject. Each part is worked out when it is first needed."""

    def __init__(self, article: Article, division: Division, kinds: Mapping[DivisionKey, Kind]) -> None:
        self.article = article
        self.division = division
        self.language = article.language
        self.text = article.text[division.start : min(division.end, division.start + SEARCHED_TEXT)]
        self.values: dict[str, list[str | int | float]] = {}
        for statement in division.statements:
            self.values.setdefault(statement.property, []).append(statement.value)
        self.stated_kind = division.stated("kind")
        self.kind = kinds.get(division.key)

    @cached_property
    def sort(self) -> Sort:
        """Tell what it is by its own words or, where they do not say, by the kind that the model gave it."""
        if self.stated_kind == "place":
            return self._sort_of_place()
        if self.stated_kind == "figure":
            return "figure"
        if self.stated_kind == "person" or self.kind == "person":
            return "person"
        if not self.values and any(is_a("@water", word, self.language) for word in self.text[:FIRST_WORDS].split()):
            return "water"
        if self.kind == "location":
            return "place"
        return "thing" if "broader" in self.values else "unknown"

    @cached_property
    def nouns(self) -> list[str]:
        return [str(noun) for noun in self.values.get("type", ())]

    @cached_property
    def is_island(self) -> bool:
        return any(is_a("@land", look_up(noun, self.language).stem, self.language) for noun in self.nouns)

    @cached_property
    def containers(self) -> list[str]:
        return [str(name) for property in CONTAINING for name in self.values.get(property, ())]

    @cached_property
    def relatives(self) -> dict[str, set[str]]:
        """Map the bare letters of each relative's name to the properties that give it."""
        found: dict[str, set[str]] = {}
        for property in CONVERSE:
            for name in self.values.get(property, ()):
                found.setdefault(bare_letters(str(name)), set()).add(property)
        return found

    @cached_property
    def names_in_opening(self) -> set[str]:
        return set(NAME.findall(self.text, 0, OPENING)).difference(self.division.names)

    @cached_property
    def citations(self) -> dict[str, set[str]]:
        """Map each chapter that the text cites to its verses."""
        verses: dict[str, set[str]] = {}
        for chapter, verse in CITATION.findall(self.text):
            verses.setdefault(chapter, set()).add(verse)
        return verses

    @cached_property
    def nationality(self) -> str | None:
        """Give the adjective after the noun or before it: `peintre espagnol`, `a Spanish painter`."""
        for noun in self.nouns:
            before, _, after = self.text[:DEFINITION].partition(noun)
            for word in (*after.split()[:1], *before.split()[-1:]):
                if is_a("@nationality", word := word.strip(",.;"), self.language):
                    return word
        return None

    def after_nouns(self, before: int) -> int:
        """Find where the subject's own nouns end in the article, so that `a town of Stiria` makes no town of Stiria."""
        text, start = self.article.text, self.division.start
        return max((text.find(noun, start, before) + len(noun) for noun in self.nouns), default=0)

    def names(self, name: str) -> bool:
        """Tell whether the text has this name as a whole word."""
        start = self.text.find(name)
        while start >= 0:
            end = start + len(name)
            if not (self.text[end : end + 1].isalpha() or self.text[start - 1 : start].isalpha()):
                return True
            start = self.text.find(name, end)
        return False

    def _sort_of_place(self) -> Sort:
        if "flows_into" in self.values:
            return "water"
        if not self.nouns:
            return "town" if "capital_of" in self.values else "place"
        sort = sort_of_noun(self.nouns[0], self.language)
        is_town = sort == "place" and not SIGNS_OF_A_TOWN.isdisjoint(self.values)
        return "town" if is_town else sort


@lru_cache(maxsize=1 << 12)
def sort_of_noun(noun: str, language: str) -> Sort:
    found = look_up(noun, language)
    if is_a("@water", found.stem, language):
        return "water"
    if is_a("@district|@land", found.stem, language):
        return "land"
    return "town" if found.role == "seat" else "place"
