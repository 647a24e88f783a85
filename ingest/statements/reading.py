"""Reads what each division of an article says of its subject."""

from dataclasses import replace

from ingest.records import Article, Division, Statement
from ingest.statements.bounds import after_headword, end_of_subject
from ingest.statements.definition import read_definition
from ingest.statements.facts import summarise
from ingest.statements.passage import Passage
from ingest.statements.persons import read_person, read_types_and_kin
from ingest.statements.places import read_place
from ingest.statements.terms import read_broader, read_field


def with_statements(article: Article) -> Article:
    return replace(article, divisions=tuple(_with_statements(article, division) for division in article.divisions))


def _with_statements(article: Article, division: Division) -> Division:
    statements = _read_statements(article, division)
    return replace(division, statements=statements, facts=summarise(statements, division.opening, article.language))


def _read_statements(article: Article, division: Division) -> tuple[Statement, ...]:
    """Find what kind of thing the subject is, and read the clauses that suit that kind."""
    name = division.names[-1] if division.names else article.headword
    passage = Passage(article.text_of(division), article.language, name, division.start)
    passage.close_headword(article.headword)
    start = after_headword(passage, article.headword)
    passage.cut(end_of_subject(passage, article.headword, start))
    definition = read_definition(passage, start)
    field = read_field(passage, definition)
    label = str(field.value) if field else ""
    if division.see:
        statements = []
    elif statements := read_person(passage, definition, label):
        statements += read_types_and_kin(passage, definition, statements)
    else:
        statements = read_place(passage, definition, label) or read_broader(passage, definition)
    distinct: dict[tuple[str, object], Statement] = {}
    for statement in filter(None, [*statements, field]):
        distinct.setdefault((statement.property, statement.value), statement)
    return tuple(distinct.values())
