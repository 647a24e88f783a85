"""The field that an article is labelled with, and the broader term of a thing: `in Botany, a genus of plants`."""

from ingest.records import Statement
from ingest.statements.definition import Definition, description_at
from ingest.statements.passage import Passage

LABEL_REACH = 100
CLOSING_REACH = 70
FIELD = r"(?i:@subject|@field_noun)"
FIELD_IN_WORDS = (
    r"(?:^|[,)] ?|(?:\b@word_for_name|\b@means|@capital\w+) )@field_opener ?(?:@definite )?"
    rf"(?P<field>(?:(?!@function_word )[\w-]+ ){{0,2}}?{FIELD})(?=[,.;:]| (?:@means|@article|@and|@see)\b)"
)
FIELD_IN_BRACKETS = rf"\((?:@field_opener ?)?(?P<field>(?:@adjective_shape )?{FIELD}\.?(?: \w+\.){{0,2}})\)"
CLOSING_FIELD = rf"{FIELD_IN_BRACKETS}(?<=\.\))\.?(?: @see [^.]{{1,40}}\.)?$"


def read_field(passage: Passage, definition: Definition) -> Statement | None:
    """Read a label before the definition or after `a term`, or an abbreviated one that closes the article."""
    first = definition.main if definition.main and (definition.main.article or definition.main.role) else None
    end = first.noun.end if first and not passage.is_a("@word_for_name", first.stem) else LABEL_REACH
    end, length = min(end, LABEL_REACH), len(passage.text)
    found = (
        passage.search(FIELD_IN_BRACKETS, 0, end)
        or passage.search(FIELD_IN_WORDS, 0, end)
        or passage.search(CLOSING_FIELD, max(0, length - CLOSING_REACH), length)
    )
    return found and passage.state("field", found["field"], *found.span("field"))


def read_broader(passage: Passage, definition: Definition) -> list[Statement]:
    """Take the noun of the definition or, after one such as `kind`, the noun that it governs."""
    main = definition.main
    if not main or main.clause.is_bracketed or main.is_coordinated or main.is_bare or main.is_member:
        return []
    is_first = main is definition.descriptions[0] and not main.clause.sentence
    is_noun = main.role or passage.take("@genitive|@nationality", main.noun.next)
    if not (main.clause.sentence <= 1 and main.article) and not (is_first and is_noun):
        return []
    broader = main
    if passage.is_a("@sort", main.stem):
        governed = description_at(passage, main.clause, passage.skip("@genitive", main.noun.next))
        if not governed:
            return []
        broader = governed
    if passage.is_a("@word_for_name|@no_broader|@sort", broader.stem):
        return []
    if broader.noun.text.lower() == passage.name.lower():
        return []
    return [passage.state("broader", broader.noun.text, main.start, broader.noun.end)]
