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
NO_FACTS = Facts()
TOKEN = re.compile(r"[^\W\d_]+|[,;]")
BRACKET = re.compile(r" ?\([^()]*\)")
KIN_LAST = r"@capital\S+ (?=@capital)(@kin)[,.]"
"""As in `des Königs Minos Tochter`."""
KIN_OF_THE_LAST = r"(?:^|, )(?:@he|@she) (@kin)[,.;]"
"""As in `2) Caroline, his sister`, where the pronoun is the previous person's."""
NAME_AND_VERB = r"(?=@capital)(?:[^,;]{0,80}? )??@capital[^ ,;]* (?!@defines)@means "
PROPER_NAME = r" (@capital[^\W\d]{2,}+(?:[ -]@capital[^\W\d]{2,}+){0,3})"
Role = Literal["one", "defines", "function_word", "place", "thing", "woman", "man", "person"]
"""The kinds of phrase that tell what an opening is about."""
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
    """What an opening calls its subject. In `Heinrich Bach (...) war`, the words of the name do not count."""
    text = BRACKET.sub("", text[:OPENING])
    named = pattern(NAME_AND_VERB, language).match(text)
    role = (named and _role_in_clauses(text[named.end() :], language)) or _role_in_clauses(text, language)
    if not role and (kin := pattern(KIN_LAST, language).search(text, 0, FIRST_CLAUSES // 2)):
        return _role_of(kin[1], language)
    return role


def _role_in_clauses(text: str, language: str) -> Role | None:
    """Nouns after a preposition or the like belong to something else."""
    first, attending, clauses = None, True, 0
    words = TOKEN.findall(text, 0, FIRST_CLAUSES)
    for previous, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word in ",;":
            clauses += 1
            if first or clauses == MAX_CLAUSES:
                break
            attending = True
        elif first and _is_link(word, language):
            break
        elif attending and (role := _role_of(word, language)):
            if role == "defines":
                return first or "thing"
            if role == "function_word":
                attending = _role_of(previous, language) == "one"
            elif role != "one" and not is_forename(following, language):
                first = role
    return first


@lru_cache(maxsize=1 << 17)
def _role_of(word: str, language: str) -> Role | None:
    found = pattern("|".join(f"(?P<{role}>(?i:@{role}))" for role in ROLES), language).fullmatch(word)
    return next(role for role in ROLES if found[role]) if found else None


def _gender(opening: str, role: Role | None, language: str) -> Gender | None:
    if role not in ("woman", "man") and (
        kin := pattern(KIN_OF_THE_LAST, language).search(opening, 0, FIRST_CLAUSES // 2)
    ):
        role = _role_of(kin[1], language)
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
        name = found[1]
        while " " in name and _role_of(name.partition(" ")[0].removesuffix("s"), language):
            earlier, (previous, name) = previous, name.split(" ", 1)
        first = name.partition(" ")[0]
        cue = _cue(earlier if _is_link(previous, language) else "", previous, language)
        if (cue or is_forename(first, language)) and not _is_common(first, language):
            (places if cue == "place" else names)[name] = None
    return tuple(places)[:MAX_NAMES], tuple(names)[:MAX_NAMES]


@lru_cache(maxsize=1 << 16)
def _is_link(word: str, language: str) -> bool:
    return bool(pattern("@of", language).fullmatch(word))


@lru_cache(maxsize=1 << 16)
def _cue(noun: str, previous: str, language: str) -> Literal["place", "name"] | None:
    """What follows `in`, `town of` or `son of`. The noun is empty unless the previous word is like `of`."""
    role = _role_of(noun or previous, language) or _role_of((noun or previous).removesuffix("s"), language)
    if role == "place" or pattern("@place_cue", language).fullmatch(previous):
        return "place"
    return "name" if role in ("woman", "man") or pattern("@name_cue", language).fullmatch(previous) else None


@lru_cache(maxsize=1 << 16)
def _is_common(word: str, language: str) -> bool:
    common = pattern(r"(?:@common_noun|@subject|@month|(?i:@see|@article))\.?", language).fullmatch(f"{word}.")
    return bool(common or _role_of(word, language))
