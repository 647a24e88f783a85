"""Reads what each division of an article says of its subject."""

from ingest.records import Statement
from ingest.statements.bounds import after_headword, end_of_subject
from ingest.statements.definition import read_definition
from ingest.statements.passage import Passage
from ingest.statements.persons import read_person
from ingest.statements.places import read_place
from ingest.statements.terms import read_broader, read_field


def read_statements(
    text: str,
    language: str,
    name: str = "",
    *,
    headword: str | None = None,
    offset: int = 0,
    is_reference: bool = False,
) -> tuple[Statement, ...]:
    """Read what a text, such as a division or a Wikipedia lead, says of the subject that it defines.

    `name` is the subject's, and the text may begin with it. For a division, `headword` is that of the whole article and
    `offset` is its place there. A text that `is_reference` to another article gives no more than its field.
    """
    headword = name if headword is None else headword
    passage = Passage(text, language, name, offset)
    passage.close_headword(headword)
    start, is_generic = after_headword(passage, headword)
    passage.cut(end_of_subject(passage, headword, start))
    definition = read_definition(passage, start, is_generic)
    field = read_field(passage, definition)
    label = str(field.value) if field else ""
    if is_reference:
        statements = []
    else:
        statements = (
            read_person(passage, definition, label)
            or read_place(passage, definition, label)
            or read_broader(passage, definition)
        )
    distinct: dict[tuple[str, object], Statement] = {}
    for statement in filter(None, [*statements, field]):
        distinct.setdefault((statement.property, statement.value), statement)
    return tuple(distinct.values())
