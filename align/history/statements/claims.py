"""A statement with the text that it stands in, and whether two of them only differ as copies do."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from align.properties import ON_WATERS
from align.records import StatementKey
from ingest.languages import pattern
from ingest.records import Article, Division, Statement
from ingest.statements.words import is_a, look_up
from ingest.text.folding import fold
from ingest.text.phonetics import consonant_skeleton, phonetic_key

SEARCHED_TEXT = 2000
CONTEXT = 30
MIN_PERCENT_COPIED = 80
MIN_PERCENT_ALIKE = 60
MIN_PERCENT_ALIKE_IN_COPY = 45
MIN_PERCENT_FOUND = 78
"""Among the many words of a text, a likeness must be closer to mean anything."""
SHARED_STEM = 4
SET_APART = r"(?<=, )(?!@and )@lead_in (?:@located_in )?(?:@capital[\w-]+ ?)+"
SMALL_STEP = 2
ROUND = 100


@dataclass(frozen=True)
class Claim:
    article: Article
    division: Division
    statement: Statement

    @property
    def key(self) -> StatementKey:
        return StatementKey(self.division.key, self.statement.property, self.statement.value)

    @property
    def quote(self) -> str:
        return self.article.text[self.statement.start : self.statement.end]

    @cached_property
    def name(self) -> tuple[str, ...]:
        return name_words(str(self.statement.value), self.article.language)

    @cached_property
    def words_of_text(self) -> set[str]:
        """Give the text's words, but not a name that it sets apart, as in `formerly Provence`."""
        text = self.article.text_of(self.division)[:SEARCHED_TEXT]
        return set(_plain(pattern(SET_APART, self.article.language).sub("", text)).split())

    @cached_property
    def last_noun(self) -> str | None:
        """Give the noun for places that is nearest before the name's end: `river` in `on the river Po`."""
        stems = (look_up(word.strip(",;"), self.article.language) for word in reversed(self.quote.split()))
        return next((noun.stem.lower() for noun in stems if noun.role == "place"), None)

    @property
    def is_district(self) -> bool:
        return bool(self.last_noun and is_a("@district", self.last_noun, self.article.language))

    @cached_property
    def words_of_waters(self) -> set[str]:
        waters = (str(each.value) for each in self.division.statements if each.property in ON_WATERS)
        return set(_plain(" ".join(waters)).split())

    @cached_property
    def surroundings(self) -> str:
        """Give the words on either side of the value, without any digits."""
        text, value = self.article.text, str(self.statement.value)
        start = text.rfind(value, self.statement.start, self.statement.end)
        start, end = (start, start + len(value)) if start >= 0 else (self.statement.start, self.statement.end)
        around = f"{text[max(0, start - CONTEXT) : start]} {text[end : end + CONTEXT]}"
        return _plain(re.sub(r"\d", "", around))

    def speaks_of(self, other: "Claim") -> bool:
        """Tell whether this text has the other's name anywhere, in some spelling.

        The river Somme does not count for the department that is named after it.
        """
        words = self.words_of_text - self.words_of_waters if other.is_district else self.words_of_text
        return all(extractOne(word, words, scorer=ratio, score_cutoff=MIN_PERCENT_FOUND) for word in other.name)


@lru_cache(maxsize=1 << 16)
def name_words(name: str, language: str) -> tuple[str, ...]:
    """Reduce a name to the words that tell it from others: `venice` for `gulf of Venice`."""
    words = [word for word in name.split() if not is_a("@function_word|@article", word, language)]
    telling = [word for word in words if look_up(word, language).role != "place"]
    return tuple(_plain(" ".join(telling or words)).split())


def is_copied(one: Claim, other: Claim) -> bool:
    """Tell whether the two values stand among the same words."""
    return ratio(one.surroundings, other.surroundings) >= MIN_PERCENT_COPIED


def may_be_same_name(one: Claim, other: Claim) -> bool:
    """Tell whether one name may be another spelling, a misreading or a longer form of the other.

    Names that share a word are, unless adjectives part them, as they do the Austrian and the French Netherlands.
    """
    least = MIN_PERCENT_ALIKE_IN_COPY if is_copied(one, other) else MIN_PERCENT_ALIKE
    first, second = (str(claim.statement.value).split()[0] for claim in (one, other))
    if one.name[1:] and other.name[1:] and not _are_alike(_plain(first), _plain(second), MIN_PERCENT_FOUND):
        language = one.article.language
        if all(is_a("@adjective|@nationality", word, language) for word in (first, second)):
            return False
    if _are_alike("".join(one.name), "".join(other.name), least):
        return True
    return any(_are_alike(word, each, MIN_PERCENT_FOUND) for word in one.name for each in other.name)


def may_be_misread_number(one: Claim, other: Claim) -> bool:
    """Tell whether a copy differs by one digit or a swap of two, in a way that no reviser would.

    Revisers do move a date by a year or two, and put one round number for another.
    """
    first, second = (int(claim.statement.value) for claim in (one, other))
    are_round = first % ROUND == second % ROUND == 0 and len(str(first)) == len(str(second))
    is_deliberate = abs(first - second) <= SMALL_STEP or (are_round and one.statement.property == "population")
    return not is_deliberate and OSA.distance(str(first), str(second)) <= 1 and is_copied(one, other)


def _are_alike(one: str, other: str, least_percent: int) -> bool:
    if one[:SHARED_STEM] == other[:SHARED_STEM] or one.startswith(other) or other.startswith(one):
        return True
    sounds = phonetic_key(one), phonetic_key(other)
    if consonant_skeleton(sounds[0]) == consonant_skeleton(sounds[1]):
        return True
    return max(ratio(one, other), ratio(*sounds)) >= least_percent


def _plain(text: str) -> str:
    """Fold a text, with one letter for s and f, which OCR takes the long s for."""
    return fold(text).replace("f", "s")
