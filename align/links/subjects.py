"""A division and a page in one shape, so that each part of the one can be held against each part of the other."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from align.links.sorts import sorts_in
from ingest.records import Division, Facts, Statement
from ingest.statements.facts import summarise
from ingest.statements.fields import Field, field_of_label
from ingest.statements.reading import read_statements
from ingest.text.folding import bare_letters, fold
from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia.keys import name_parts
from ingest.wikipedia.records import Page
from ingest.wikipedia.titles import split_title

TextField = Literal[
    "name",
    "qualifier",
    "glance",
    "opening",
    "description",
    "gist",
    "definition",
    "types",
    "places",
    "kin",
    "proper_names",
    "whole",
]
KeyField = Literal[
    "plain_names",
    "plain_words",
    "full_key",
    "keys",
    "other_keys",
    "sounds",
    "part_sounds",
    "place_sounds",
]

GLANCE_CHARACTERS, OPENING_CHARACTERS, WHOLE_CHARACTERS = 200, 400, 900
STATED_CHARACTERS = 250
"""What a lead states further on has not made any link better, and is slow to read."""
DEFINITION_WORDS = 18
FIRST_WORDS = 10
LEAST_SENSE_CHARACTERS = 20
MAX_ALIASES = 40
ASIDE = re.compile(r" ?\([^()]*\)")
WHEREABOUTS = ("located_in", "capital_of", "on_water", "flows_into", "born_in", "died_in")
KINSHIP = ("child_of", "parent_of", "spouse_of", "sibling_of", "pupil_of")


class Subject:
    """Works each part out when it is first asked for, since most pages are ruled out at a glance."""

    statements: tuple[Statement, ...]
    facts: Facts
    other_keys: tuple[str, ...]
    """The keys of a division's synonyms, or of the single words in a page's names."""

    def __init__(
        self, names: tuple[str, ...], synonyms: tuple[str, ...], qualifier: str, text: str, language: str
    ) -> None:
        self.names, self.synonyms, self.qualifier, self.text, self.language = names, synonyms, qualifier, text, language
        self.name = names[0]
        self.plain_names = tuple(map(bare_letters, names + synonyms))
        """These are only folded, which is quicker than making keys."""

    @property
    def plain_words(self) -> list[str]:
        return fold(self.name).split()

    @property
    def full_key(self) -> tuple[str, ...]:
        return self.keys[:1]

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return self._keys(self.names)

    @cached_property
    def _words(self) -> list[str]:
        name_words = self.name.lower().split()
        plain = ASIDE.sub("", self.text[: 2 * OPENING_CHARACTERS])[:OPENING_CHARACTERS]
        return [self.qualifier, *(word for word in plain.split() if word.lower().strip(",.") not in name_words)]

    @property
    def glance(self) -> str:
        """Give the qualifier and about a sentence."""
        return f"{self.qualifier} {self.text[:GLANCE_CHARACTERS]}"

    @property
    def opening(self) -> str:
        """Give the qualifier and the first sentences."""
        return f"{self.qualifier} {self.text[:OPENING_CHARACTERS]}"

    @property
    def whole(self) -> str:
        """Give all of the text that is at hand."""
        return f"{self.qualifier} {self.text[:WHOLE_CHARACTERS]}"

    @property
    def description(self) -> str:
        """Give the opening without asides, and without the name, which all namesakes repeat."""
        return " ".join(self._words)

    @property
    def definition(self) -> str:
        return " ".join(self._words[:DEFINITION_WORDS])

    @property
    def gist(self) -> str:
        """Give all names, and the definition."""
        return " ".join([*self.names, *self.synonyms, self.definition])

    @property
    def types(self) -> str:
        """Give the nouns that say what it is."""
        return " ".join(self.stated("type", "broader"))

    @property
    def places(self) -> str:
        return " ".join(self.stated(*WHEREABOUTS))

    @property
    def kin(self) -> str:
        return " ".join(self.stated(*KINSHIP))

    @property
    def proper_names(self) -> str:
        return " ".join([word for word in self._words if word[:1].isupper()])

    @cached_property
    def sorts(self) -> set[str]:
        """Tell what sort of thing it is, by the nouns that define it or else by the first such noun that it has."""
        stated = sorts_in(self.stated("type", "broader"), self.language)
        if stated or "person" in self.stated("kind"):
            return set(stated)
        return set(sorts_in(self._words[:FIRST_WORDS], self.language)[:1])

    @cached_property
    def field(self) -> Field | None:
        fields = (field_of_label(label, self.language) for label in (*self.stated("field"), self.qualifier) if label)
        return next(filter(None, fields), None)

    @cached_property
    def sounds(self) -> tuple[str, ...]:
        """Give the phonetic keys of all whole names."""
        return tuple({phonetic_key(name) for name in self.names + self.synonyms} - {""})

    @cached_property
    def part_sounds(self) -> tuple[str, ...]:
        """Give the phonetic keys of the capitalised words in the fullest name."""
        return tuple(map(phonetic_key, name_parts(self.name)))

    @property
    def place_sounds(self) -> tuple[str, ...]:
        return tuple(map(phonetic_key, name_parts(f"{self.places} {' '.join(self.facts.places)} {self.qualifier}")))

    def stated(self, *properties: str) -> list[str]:
        return [str(statement.value) for statement in self.statements if statement.property in properties]

    def number(self, property: str) -> float | None:
        return next(map(float, self.stated(property)), None)

    def _keys(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple([name_key(name, self.language) for name in names])


class DivisionSubject(Subject):
    def __init__(self, division: Division, language: str) -> None:
        names = division.names or (division.word,)
        super().__init__(
            names, division.synonyms, division.qualifier, _first_sense(division.opening, names[-1]), language
        )
        self.statements, self.facts = division.statements, division.facts
        self.other_keys = self._keys(division.synonyms + division.see)
        self.plain_names += tuple(map(bare_letters, division.see))


class PageSubject(Subject):
    """A lead is read by the code that reads the articles."""

    def __init__(self, page: Page, language: str) -> None:
        name, qualifier = split_title(page.title)
        names = (name, *[split_title(alias)[0] for alias in page.aliases[:MAX_ALIASES]])
        super().__init__(names, (), qualifier, page.text, language)

    @cached_property
    def other_keys(self) -> tuple[str, ...]:  # type: ignore[override]
        return self._keys({word for name in self.names if " " in name for word in name.split() if len(word) > 3})

    @cached_property
    def statements(self) -> tuple[Statement, ...]:  # type: ignore[override]
        return read_statements(self.text[:STATED_CHARACTERS], self.language, self.name)

    @cached_property
    def facts(self) -> Facts:  # type: ignore[override]
        return summarise(self.statements, self.opening, self.language)


def _first_sense(opening: str, name: str) -> str:
    """Cut an opening where a sentence begins with the headword and a comma, as another sense or article does."""
    start = opening.lower().find(f". {name.lower()}, ", LEAST_SENSE_CHARACTERS)
    return opening if start < 0 else opening[: start + 1]
