"""What an opening says of its subject: dates, gender, places and names."""

import re
from functools import lru_cache
from typing import Literal, get_args

from ingest.languages import pattern
from ingest.records import Facts, Gender
from ingest.text.dates import DATE_TOLERANCE, find_years, later_death, life_dates
from ingest.text.names import is_forename

OPENING = 600
"""Beyond this many characters a text is searched only for the year of death."""
FIRST_CLAUSES = 200
MAX_CLAUSES = 5
MAX_NAMES = 8
CUE_LENGTH = 30
NO_FACTS = Facts()
TOKEN = re.compile(r"[^\W\d_]+|[,;]")
ROUND_BRACKET = re.compile(r" ?\([^()]*\)")
KIN_AFTER_NAME = r"@capital\S+ (?=@capital)(@kin)[,.]"
"""Matches `des Königs Minos Tochter`."""
KIN_OF_PREVIOUS = r"(?:^|, )(?:@he|@she) (@kin)[,.;]"
"""Matches `2) Caroline, his sister`, where the pronoun is the previous person's."""
NAME_AND_VERB = r"(?=@capital)(?:[^,;]{0,80}? )??@capital[^ ,;]* (?!@defines)@means "
PROPER_NAME = r" (@capital[^\W\d]{2,}+(?:[ -]@capital[^\W\d]{2,}+){0,3})"
Role = Literal["one", "defines", "function_word", "place", "thing", "woman", "man", "person"]
"""These kinds of phrase tell what an opening is about."""
ROLES: tuple[Role, ...] = get_args(Role)
PERSONS = ("woman", "man", "person")


def read_facts(text: str, language: str) -> Facts:
    """Read an article or division without its headword, a Wikipedia lead, or a title's qualifier."""
    opening = text[:OPENING]
    years = find_years(opening, language)
    places, names = _proper_names(opening, language)
    if not (years or places or names):
        return NO_FACTS
    role = _role(opening, language)
    may_be_person = role is None or role in PERSONS
    born, died = life_dates(opening, years, language, role in PERSONS) if years and may_be_person else (None, None)
    if died is None and len(text) > OPENING and (born or role in PERSONS):
        died = later_death(text, born, language)
    gender = _gender(opening, role, language) if role in PERSONS or born or died else None
    life = {abs(year): year for year in (born, died) if year}
    dated = (life.get(abs(year.number), year.number) for year in years if year.is_certain or year.number in life)
    return Facts(born, died, tuple(dict.fromkeys(dated)), gender, places, names)


def lives_differ(one: Facts, other: Facts) -> bool:
    """Tell whether all dates of life that both give conflict. One conflict alone may be a misprint."""
    dates = [(one.born, other.born), (one.died, other.died)]
    years_apart = [abs(first - second) for first, second in dates if first is not None and second is not None]
    return bool(years_apart) and min(years_apart) > DATE_TOLERANCE


def is_about_person(text: str, language: str) -> bool:
    role = _role(text, language)
    return role in PERSONS if role else bool(pattern(r"(?<!\w)(?:@born|@died) ", language).search(text[:FIRST_CLAUSES]))


def _role(text: str, language: str) -> Role | None:
    """Find what an opening calls its subject. In `Heinrich Bach (...) war`, the words of the name do not count."""
    text = ROUND_BRACKET.sub("", text[:OPENING])
    named = pattern(NAME_AND_VERB, language).match(text)
    role = (named and _role_in_clauses(text[named.end() :], language)) or _role_in_clauses(text, language)
    return role or _role_of_kin(KIN_AFTER_NAME, text, language)


def _role_of_kin(template: str, text: str, language: str) -> Role | None:
    kin = pattern(template, language).search(text, 0, FIRST_CLAUSES // 2)
    return _role_of(kin[1], language) if kin else None


def _role_in_clauses(text: str, language: str) -> Role | None:
    """Find the role in the first clause that has one. Nouns after a preposition or the like do not count."""
    first, is_about_subject, clauses = None, True, 0
    words = TOKEN.findall(text, 0, FIRST_CLAUSES)
    for previous, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in ",;":
            clauses += 1
            if first or clauses == MAX_CLAUSES:
                break
            is_about_subject = True
        elif first and _is_of(word, language):
            break
        elif is_about_subject and (role := _role_of(word, language)):
            if role == "defines":
                return first or "thing"
            if role == "function_word":
                is_about_subject = _role_of(previous, language) == "one"
            elif role != "one" and not is_forename(following, language):
                first = role
    return first


@lru_cache(maxsize=1 << 17)
def _role_of(word: str, language: str) -> Role | None:
    found = pattern("|".join(f"(?P<{role}>(?i:@{role}))" for role in ROLES), language).fullmatch(word)
    return next(role for role in ROLES if found[role]) if found else None


def _gender(opening: str, role: Role | None, language: str) -> Gender | None:
    if role not in ("woman", "man"):
        role = _role_of_kin(KIN_OF_PREVIOUS, opening, language)
    if role in ("woman", "man"):
        return "female" if role == "woman" else "male"
    pronoun = pattern(r"\b(?i:(@she)|@he)\b", language).search(opening)
    return ("female" if pronoun[1] else "male") if pronoun else None


def _proper_names(opening: str, language: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Sort capitalised words into places and other names by the words before them."""
    places: dict[str, None] = {}
    names: dict[str, None] = {}
    for found in pattern(PROPER_NAME, language).finditer(opening):
        before = opening[max(0, found.start() - CUE_LENGTH) : found.start()]
        *_, earlier, previous = ["", *before.split(" ")]
        name = found[1]
        while " " in name and _role_of(name.partition(" ")[0].removesuffix("s"), language):
            earlier, (previous, name) = previous, name.split(" ", 1)
        first = name.partition(" ")[0]
        cue = _cue(earlier if _is_of(previous, language) else "", previous, language)
        if (cue or is_forename(first, language)) and not _is_common(first, language):
            (places if cue == "place" else names)[name] = None
    return tuple(places)[:MAX_NAMES], tuple(names)[:MAX_NAMES]


@lru_cache(maxsize=1 << 16)
def _is_of(word: str, language: str) -> bool:
    return bool(pattern("@of", language).fullmatch(word))


@lru_cache(maxsize=1 << 16)
def _cue(noun: str, previous: str, language: str) -> Literal["place", "name"] | None:
    """Tell what follows `in`, `town of` or `son of`. The noun is empty unless the previous word is like `of`."""
    role = _role_of(noun or previous, language) or _role_of((noun or previous).removesuffix("s"), language)
    if role == "place" or pattern("@place_cue", language).fullmatch(previous):
        return "place"
    return "name" if role in ("woman", "man") or pattern("@name_cue", language).fullmatch(previous) else None


@lru_cache(maxsize=1 << 16)
def _is_common(word: str, language: str) -> bool:
    common = pattern(r"(?:@common_noun|@subject|@month|(?i:@see|@article))\.?", language).fullmatch(f"{word}.")
    return bool(common or _role_of(word, language))
