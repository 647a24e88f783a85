"""The divisions of one language by the names that they bear."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from align.concepts.objects.subjects import Subject
from align.records import Kind
from ingest.articles.references.headword_index import MAX_HOMOGRAPHS
from ingest.languages import pattern
from ingest.records import Article, Division, DivisionKey
from ingest.text.folding import bare_letters
from ingest.text.names import is_forename, without_regnal_number
from ingest.text.spelling import name_key

Match = Literal["full name", "short name", "beginning", "synonym", "stub", "spelling"]

OPENING_BRACKET = re.compile(r"(?:\[[^\]]{0,60}\],? )?\(([^()]{1,60})\)")
FIRST_PART = re.compile(r"[\w-]{4,}?(?=-[a-z])|\w{6,}(?=-)")
"""A town is often called by the first part of its name: `Brive` for `Brive-la-Gaillarde`."""
FILED_PREFIX = re.compile(r"[A-ZÀ-Þ][^\W\d_]+-$")
"""A work may file `Haute-Loire` as `LOIRE (dép. de la Haute-)`."""
MIN_RESPELT = 5
"""Shorter names that differ in spelling are too often different names."""

Bearer = tuple[Article, Division, Match]


class Namesake(NamedTuple):
    subject: Subject
    match: Match


class Namesakes:
    """Looks a name up as it is printed and, failing that, in other spellings."""

    def __init__(self, articles: Iterable[Article], kinds: Mapping[DivisionKey, Kind], language: str) -> None:
        self._kinds, self._language = kinds, language
        self._articles = {(article.edition, article.id): article for article in articles}
        self._subjects: dict[DivisionKey, Subject] = {}
        self._found: dict[str, dict[str, list[Namesake]]] = {}
        self._printed: dict[str, list[Bearer]] = defaultdict(list)
        for article in self._articles.values():
            for division in article.divisions if article.form != "fragment" else ():
                for name, match in _names(article, division):
                    self._printed[bare_letters(name)].append((article, division, match))

    def subject(self, article: Article, division: Division) -> Subject:
        if division.key not in self._subjects:
            self._subjects[division.key] = Subject(article, division, self._kinds)
        return self._subjects[division.key]

    def find(self, name: str) -> dict[str, list[Namesake]]:
        """Map each edition to its bearers of the name. One that has too many to choose from has none."""
        if name not in self._found:
            by_edition: dict[str, list[Namesake]] = {}
            for entries in self._attempts(name):
                by_edition = self._by_edition(entries) | by_edition
            self._found[name] = by_edition
        return self._found[name]

    def _attempts(self, name: str) -> Iterator[list[Bearer]]:
        yield self._printed.get(bare_letters(name), [])
        if bare := pattern(r"(?i:@determiner)(?<!\w\w\w\w)(?: |(?<=['’]))(.+)", self._language).fullmatch(name):
            yield self._printed.get(bare_letters(bare[1]), [])
        if len(name) >= MIN_RESPELT:
            spellings = self._spellings.get(spelling_key(name, self._language), ())
            yield [(*entry[:2], "spelling") for letters in spellings for entry in self._printed[letters]]

    def _by_edition(self, entries: Iterable[Bearer]) -> dict[str, list[Namesake]]:
        grouped: dict[str, dict[DivisionKey, Bearer]] = defaultdict(dict)
        for entry in entries:
            for article, division, match in self._behind_stub(*entry):
                grouped[article.edition].setdefault(division.key, (article, division, match))
        return {
            edition: [Namesake(self.subject(article, division), match) for article, division, match in own.values()]
            if len(own) <= MAX_HOMOGRAPHS
            else []
            for edition, own in grouped.items()
        }

    def _behind_stub(self, article: Article, division: Division, match: Match) -> list[Bearer]:
        """Follow a pointer to a single article, unless it leads into a treatise."""
        if len(division.see) != 1:
            return [(article, division, match)]
        for reference in article.references:
            if reference.target and not reference.within and reference.label == division.see[0]:
                target = self._articles.get((article.edition, reference.target))
                through: Match = "stub" if match == "full name" else "beginning"
                return [(target, target.divisions[0], through)] if target else []
        return []

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """Group the names of persons and places by a key on which old and modern spellings agree."""
        spellings: dict[str, list[str]] = defaultdict(list)
        for letters, entries in self._printed.items():
            if any(self._kinds.get(division.key) not in ("object", "abstract") for _, division, _ in entries):
                spellings[spelling_key(letters, self._language)].append(letters)
        return spellings


def spelling_key(name: str, language: str) -> str:
    """Make a key on which a name's spellings agree. Old print has u, v and w for each other: `Suabia`, `Swabia`."""
    return name_key(name, language).replace("w", "u").replace("v", "u")


def _names(article: Article, division: Division) -> Iterator[tuple[str, Match]]:
    if division.key.number > 1 and not division.statements:
        # This is a further section of the article, such as a country's history.
        return
    bracket = OPENING_BRACKET.match(article.text, division.start)
    if bracket and (prefix := FILED_PREFIX.search(bracket[1])):
        yield prefix[0] + division.word, "full name"
        return
    # A bracket such as `(duché de)` or `(Histoire de)` makes the headword the end of a longer name.
    is_part = bracket and pattern(r"\w @genitive ?(?:@determiner)?$", article.language).search(bracket[1])
    for name in division.names:
        is_short = is_part or _is_shortened(name, division, article.language)
        yield name, "short name" if is_short else "full name"
        if "-" in name and (first := FIRST_PART.match(name)):
            yield first[0], "beginning"
        if " " in name and (without_number := without_regnal_number(name)) != name:
            yield without_number, "full name" if " " in without_number else "beginning"
    if division.word not in division.names:
        yield division.word, "spelling"
    for synonym in division.synonyms:
        if synonym[:1].isupper() and not _is_no_name_of_its_own(synonym, division, article.language):
            yield synonym, "synonym"


def _is_shortened(name: str, division: Division, language: str) -> bool:
    """Tell whether the subject has a longer name. A gloss, as in `DAVID, Beloved, the son of Jesse`, is no forename."""
    fullest = division.names[0]
    if name == fullest or name not in fullest:
        return False
    rest = fullest.replace(name, "").split()
    return division.stated("kind") != "person" or len(rest) != 1 or not _is_gloss(rest[0], language)


def _is_gloss(word: str, language: str) -> bool:
    return word.istitle() and not is_forename(word, language)


def _is_no_name_of_its_own(synonym: str, division: Division, language: str) -> bool:
    """Tell a forename or a land in brackets, which can pass for a synonym."""
    return is_forename(synonym, language) or any(statement.value == synonym for statement in division.statements)
