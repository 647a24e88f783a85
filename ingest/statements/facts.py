"""Sums up what is said of a subject, for comparing it with another."""

from collections.abc import Iterable
from typing import Any

from ingest.languages import pattern
from ingest.records import Facts, Statement
from ingest.statements.definition import read_definition
from ingest.statements.mentions import mentioned_names
from ingest.statements.passage import Passage
from ingest.statements.persons import read_person
from ingest.statements.words import PERSONS
from ingest.text.dates import DATE_TOLERANCE, find_years

MENTION_REACH = 600
"""Years and names are noted within this many characters."""
FIRST_CLAUSES = 200


def read_facts(text: str, language: str) -> Facts:
    """Read an article or division without its headword, a Wikipedia lead, or a title's qualifier."""
    passage = Passage(text, language)
    return summarise(read_person(passage, read_definition(passage)), text, language)


def summarise(statements: Iterable[Statement], opening: str, language: str) -> Facts:
    """Take the life and gender from the statements, and add the years and names that the opening mentions."""
    stated: dict[str, Any] = {statement.property: statement.value for statement in statements}
    born, died = stated.get("born"), stated.get("died")
    life = {abs(year): year for year in (born, died) if year}
    years = find_years(opening, language, 0, MENTION_REACH)
    dated = (life.get(abs(year.number), year.number) for year in years if year.is_certain or year.number in life)
    places, names = mentioned_names(opening[:MENTION_REACH], language)
    return Facts(born, died, tuple(dict.fromkeys(dated)), stated.get("gender"), places, names)


def lives_differ(one: Facts, other: Facts) -> bool:
    """Tell whether all dates of life that both give conflict. One conflict alone may be a misprint."""
    dates = [(one.born, other.born), (one.died, other.died)]
    years_apart = [abs(first - second) for first, second in dates if first is not None and second is not None]
    return bool(years_apart) and min(years_apart) > DATE_TOLERANCE


def is_about_person(text: str, language: str) -> bool:
    """Tell whether the first clauses describe a person or a figure, or tell of a birth or death."""
    definition = read_definition(Passage(text[:FIRST_CLAUSES], language))
    if definition.is_of_word:
        return False
    if definition.main and definition.main.role:
        return definition.main.role in (*PERSONS, "figure")
    return bool(pattern(r"(?<!\w)(?:@born|@died) ", language).search(text[:FIRST_CLAUSES]))
