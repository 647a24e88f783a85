"""Reads from a page's own words whether it only lists namesakes, where its lead begins, and what else it is called."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files
from string import capwords
from typing import get_args

from ingest.errors import InputError
from ingest.languages import primary
from ingest.records import Gender
from ingest.wikipedia.titles import bare_title

MAX_LEAD = 1500
"""So many characters suffice, since what tells a subject from its namesakes stands at the start."""

_RULES = tomllib.loads(files(__package__).joinpath("leads.toml").read_text(encoding="utf-8"))


def _values_of(rule: str) -> list[str]:
    return [value for rules in _RULES.values() for value in rules[rule]]


def _any_of(rule: str) -> str:
    return f"(?:{'|'.join(_values_of(rule))})"


PARTICLES = frozenset(word.casefold() for word in _values_of("particles"))
LIST_TEMPLATES = _values_of("list_templates")
LIST_CATEGORIES = _values_of("list_categories")

_DISAMBIGUATION = "|".join(rules["disambiguation"] for rules in _RULES.values())
_LIST_TITLE = re.compile(rf" \((?:{_DISAMBIGUATION}|{_any_of('list_qualifiers')})\)$")
_LIST_OPENING = re.compile(rf"[^.:\n]{{0,150}} {_any_of('list_openings')}")
_LIST_PHRASE = re.compile(_any_of("list_phrases"))
_LIST_TEMPLATE = re.compile(rf"{_any_of('list_templates')}|[\w ]+ disambiguation", re.IGNORECASE)
_LIST_CATEGORY = re.compile(_any_of("list_categories"), re.IGNORECASE)
_LIFE_CATEGORY = re.compile(
    "|".join(f"(?P<{fact}>{_any_of(f'{fact}_categories')})" for fact in ("born", "died", "female", "male"))
)
_BEFORE_CHRIST = re.compile(_any_of("before_christ"))
_HATNOTES = re.compile(rf"(?:{_any_of('hatnotes')}[^.]*\.\s*)+")

_MAX_SUBJECT = 400
_MAX_ACRONYM = 4
_WORD = r"[A-ZÀ-ÖØ-Þ][\w'’-]+"
_CAPITAL, _UPPER = "[A-ZÀ-ÖØ-Þ]", "[A-ZÀ-ÖØ-Þ'’-]"
_CAPITALS = re.compile(rf"{_CAPITAL}(?<!\w.){_UPPER}+(?:(?:(?<!\w\w\w)\.)? {_CAPITAL}{_UPPER}*\b)*\b")
"""A search is several times as fast if the pattern begins with a character, and looks behind only then."""
_INSERTION = re.compile(r' (?<=[A-Z] )(?:"[A-Z]+"|\(or [A-Z]+\))(?= [A-Z]{2})')
"""This matches a nickname or a variant in the middle of a name."""
_NAME = rf"(?:(?:der|die|das|the) )?{_WORD}(?: {_WORD}){{0,3}}"
_NAMES = rf"((?:{_NAME}, )*{_NAME})(?=[,;)]| \(|$| {_any_of('after_a_name')}\b)"
_OTHER_NAMES = re.compile(rf"\W{_any_of('other_name')}:? {_NAMES}")
_SYNONYMS = re.compile(rf"\. {_any_of('synonyms')} ((?:{_NAME}(?:, | {_any_of('after_a_name')} ))*{_NAME})")
_ONE_NAME = re.compile(rf"{_WORD}(?: {_WORD})*")
_VERB = re.compile(r" (?:ist|war|sind|waren|bezeichnet|is|was|are|were|est|était) ")


def language_code(tag: str) -> str:
    """Return the code of a language's Wikipedia: `de` for `de-AT`."""
    if not re.fullmatch("[a-z]{2,8}", code := primary(tag)):
        raise InputError(f"{tag} is not the code of a language, such as de or en")
    return code


def disambiguation_title(name: str, language: str) -> str | None:
    return f"{name} ({_RULES[language]['disambiguation']})" if language in _RULES else None


def lists_namesakes(title: str, lead: str, templates: Iterable[str] = (), categories: Iterable[str] = ()) -> bool:
    """Tell whether a page is a disambiguation page or a list of the bearers of a name."""
    return bool(
        _LIST_TITLE.search(title)
        or (templates and _any_matches(_LIST_TEMPLATE, templates))
        or (categories and _any_matches(_LIST_CATEGORY, categories))
        or (":" in lead and _LIST_PHRASE.search(lead, 0, _MAX_SUBJECT))
        or (lead[:3].casefold() == title[:3].casefold() and _LIST_OPENING.match(lead))
    )


def _any_matches(wanted: re.Pattern[str], titles: Iterable[str]) -> bool:
    """Match titles without their namespace. A page may use one template many times."""
    return any(wanted.fullmatch(title.rpartition(":")[2]) for title in set(titles))


def life_in_categories(categories: Iterable[str]) -> tuple[int | None, int | None, Gender | None]:
    """Read the years of birth and death, and the gender. A page on several persons has several, and so gives none."""
    found = defaultdict(list)
    for category in filter(None, map(_LIFE_CATEGORY.fullmatch, categories)):
        found[category.lastgroup].append(category[0])
    born, died = (_year_in(found[fact][0]) if len(found[fact]) == 1 else None for fact in ("born", "died"))
    genders = [gender for gender in get_args(Gender) if found[gender]]
    return born, died, genders[0] if len(genders) == 1 else None


def _year_in(category: str) -> int:
    year = int("".join(filter(str.isdecimal, category)))
    return -year if _BEFORE_CHRIST.search(category) else year


def clean_lead(text: str) -> str:
    """Put a lead on one line, drop its hatnotes, and cut it between words if it is long."""
    lead = unicodedata.normalize("NFC", text[: 2 * MAX_LEAD]).strip()
    if "  " in lead or not lead.isprintable():
        lead = " ".join(lead.split())
    if hatnotes := _HATNOTES.match(lead):
        lead = lead[hatnotes.end() :]
    return lead if len(lead) <= MAX_LEAD else lead[:MAX_LEAD].rsplit(" ", 1)[0]


def names_in_lead(title: str, lead: str) -> list[str]:
    """Find the names after a word such as `also` before the first verb, and those in capitals that stand for bold."""
    if '"' in lead or "(or " in lead:
        lead = _INSERTION.sub("", lead)
    verb = _VERB.search(lead, 0, _MAX_SUBJECT)
    subject_end = verb.start() if verb else 0
    subject = lead[:subject_end].partition(". ")[0]
    lists = _OTHER_NAMES.findall(f" {subject}") + _SYNONYMS.findall(lead)
    names = [name for listed in lists for name in _ONE_NAME.findall(listed)]
    names += _names_in_capitals(title, lead, subject_end)
    if not names:
        return []
    names = [capwords(name) if name.isupper() and len(name) > _MAX_ACRONYM else name for name in names]
    return bold_names(title, names)


def _names_in_capitals(title: str, lead: str, subject_end: int) -> list[str]:
    """Take the capitals before the verb. If the title is among them, capitals stand for bold in the whole lead."""
    capitals = _CAPITALS.findall(lead, 0, subject_end)
    if not capitals:
        return []
    names = []
    title_in_capitals = {word.upper() for word in title.split() if not word.isupper()}
    if title_in_capitals.intersection(" ".join(capitals).split()):
        names = [name for name in capitals if len(name) > 2]
        capitals = _CAPITALS.findall(lead, subject_end)
    # Elsewhere, short words in capitals are the acronyms of other things.
    return names + [name for name in capitals if max(map(len, name.split())) > _MAX_ACRONYM]


def bold_names(title: str, bold: Iterable[str]) -> list[str]:
    """Tidy bold names and drop those that are pieces of the title: `Flagge der Insel` is not called `Insel`."""
    names = (" ".join(name.split()).strip(" ,") for name in bold)
    words = f" {title.casefold().replace(',', '')} "
    return [name for name in names if len(name) > 1 and f" {name.casefold()} " not in words]


def aliases_of(title: str, lead: str, given: Iterable[str]) -> tuple[str, ...]:
    """Return the given names and the lead's own, each once, in an order that does not depend on the source."""
    names = names_in_lead(title, lead) + sorted(given, reverse=True)
    if not names:
        return ()
    distinct = {name.casefold(): name for name in names}
    distinct.pop(bare_title(title).casefold(), None)
    return tuple(sorted(distinct.values()))
