"""What an opening says of its subject: dates, gender, places and names."""

import re
from functools import lru_cache
from typing import Literal

from ingest.dates import find_years, later_death, life_dates
from ingest.languages import pattern
from ingest.names import is_forename
from ingest.records import Facts, Gender

OPENING = 600
"""Beyond this many characters a text is searched only for the year of death."""
FIRST_CLAUSES = 200
MAX_CLAUSES = 5
MAX_NAMES = 8
NO_FACTS = Facts()
TOKEN = re.compile(r"[^\W\d_]+|[,;(]")
PROPER_NAME = r" (@capital[^\W\d]{2,}+(?:[ -]@capital[^\W\d]{2,}+){0,3})"
Role = Literal["woman", "man", "person", "kind", "function_word"]
ROLES: tuple[Role, ...] = ("function_word", "kind", "woman", "man", "person")


def read_facts(text: str, language: str) -> Facts:
    """Read an article or division without its headword, a Wikipedia lead, or a title's qualifier."""
    opening = text[:OPENING]
    years = find_years(opening, language)
    places, names = _proper_names(opening, language)
    if not (years or places or names):
        return NO_FACTS
    role = _role(opening, language)
    born, died = life_dates(opening, years, language) if years and role != "kind" else (None, None)
    if died is None and len(text) > OPENING and (born or role in ("woman", "man", "person")):
        died = later_death(text, born, language)
    gender = _gender(opening, role, language) if role != "kind" and (role or born or died) else None
    life = {abs(year): year for year in (born, died) if year}
    dated = (life.get(abs(year.number), year.number) for year in years if year.is_certain or year.number in life)
    return Facts(born, died, tuple(dict.fromkeys(dated)), gender, places, names)


def is_about_person(text: str, language: str) -> bool:
    role = _role(text, language)
    return role != "kind" if role else bool(pattern(r"(?<!\w)(?:@born|@died) ", language).search(text[:FIRST_CLAUSES]))


def _role(text: str, language: str) -> Role | None:
    """What the first clauses call the subject. Nouns after a preposition or the like belong to something else."""
    first, attending, clauses = None, True, 0
    words = TOKEN.findall(text, 0, FIRST_CLAUSES)
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word in ",;(":
            clauses += 1
            if first or clauses == MAX_CLAUSES:
                break
            attending = True
        elif attending and (role := _role_of(word, language)):
            if role == "function_word":
                attending = False
            elif not is_forename(following, language):
                first = role
    return first


@lru_cache(maxsize=1 << 17)
def _role_of(word: str, language: str) -> Role | None:
    found = pattern("|".join(f"(?P<{role}>(?i:@{role}))" for role in ROLES), language).fullmatch(word)
    return next(role for role in ROLES if found[role]) if found else None


def _gender(opening: str, role: Role | None, language: str) -> Gender | None:
    if role in ("woman", "man"):
        return "female" if role == "woman" else "male"
    pronoun = pattern(r"\b(?i:(@she)|@he)\b", language).search(opening)
    return ("female" if pronoun[1] else "male") if pronoun else None


def _proper_names(opening: str, language: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Capitalised words, sorted into places and other names by the words before them."""
    places: dict[str, None] = {}
    names: dict[str, None] = {}
    for found in pattern(PROPER_NAME, language).finditer(opening):
        *_, earlier, previous = ["", *opening[max(0, found.start() - 30) : found.start()].split(" ")]
        name, kind = _sorted_name(earlier, previous, found[1], language)
        if kind:
            (places if kind == "place" else names)[name] = None
    return tuple(places)[:MAX_NAMES], tuple(names)[:MAX_NAMES]


def _sorted_name(earlier: str, previous: str, words: str, language: str) -> tuple[str, str | None]:
    first, _, others = words.partition(" ")
    if others and _role_of(first, language):
        return _sorted_name(previous, first, others, language)
    if _role_of(first, language) or _is_common(first, language):
        return words, None
    if pattern("@place_cue", language).fullmatch(previous) or "kind" in (
        _role_of(previous, language),
        _role_of(earlier, language) if pattern("@particle", language).fullmatch(previous) else None,
    ):
        return words, "place"
    is_name = is_forename(first, language) or pattern(r"(?:.* )?(?:@name_cue)", language).fullmatch(
        f"{earlier} {previous}"
    )
    return words, "name" if is_name else None


@lru_cache(maxsize=1 << 16)
def _is_common(word: str, language: str) -> bool:
    return bool(pattern(r"(?:@common_noun|@subject|@month|(?i:@see|@article))\.?", language).fullmatch(word))
