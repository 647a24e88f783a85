"""Puts what people have said a name means in the place of what the program took it for."""

from collections.abc import Iterable, Mapping, Sequence

from align.concepts.objects.subjects import Subject
from align.concepts.overruling import is_on_statement
from align.properties import CONTAINING
from align.records import Concept, Kind, StatementKey, StatementObject
from ingest.records import Article, DivisionKey
from ingest.tables.corrections import Correction


def with_decided_objects(
    found: Iterable[StatementObject],
    rows: Iterable[Correction],
    article_of: Mapping[DivisionKey, Article],
    concepts: Sequence[Concept],
    kinds: Mapping[DivisionKey, Kind],
) -> tuple[StatementObject, ...]:
    """Follow the decisions that hold. A name that means nothing in the graph is left without an object."""
    if not (meant := _meant(rows, article_of)):
        return tuple(found)
    concept_of = {key: concept for concept in concepts for key in concept.divisions}
    decided = []
    for statement, key in meant.items():
        if key:
            named = Subject(article_of[key], article_of[key].division(key), kinds)
            is_in_it = statement.property in CONTAINING and key.edition == statement.division.edition
            leads_on = is_in_it and named.sort in ("land", "place") and named.containers
            decided.append(StatementObject(statement, concept_of[key], key if leads_on else None))
    return (*(each for each in found if each.statement not in meant), *decided)


def _meant(
    rows: Iterable[Correction], article_of: Mapping[DivisionKey, Article]
) -> dict[StatementKey, DivisionKey | None]:
    meant = {}
    for row in rows:
        if row.decision == "means":
            article = article_of[row.division]
            division = article.division(row.division)
            for statement in division.statements:
                if is_on_statement(row, statement, article.text_of(division)):
                    key = StatementKey(row.division, statement.property, statement.value)
                    meant[key] = row.other.key if row.other else None
    return meant
