"""Applies people's decisions on statements, kinds and references to articles. The build and the pages both do so."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from align.records import Kind
from ingest.articles.recutting import is_same_place
from ingest.records import Article, Division, DivisionKey, Reference, Statement
from ingest.statements.facts import summarise
from ingest.tables.corrections import Correction
from ingest.tables.overrulings import (
    ON_ARTICLES,
    ON_DIVISIONS,
    ON_REFERENCES,
    ON_USAGES,
    SINGLE_VALUED,
    Overruling,
    Value,
    is_same_value,
    is_statement,
)
from ingest.tables.quotes import overlap
from ingest.text.folding import fold

CERTAIN = 1.0
KINDS: dict[Value | None, Kind] = {
    "person": "person",
    "figure": "person",
    "place": "location",
    "object": "object",
    "abstract": "abstract",
}
"""A person chooses among five kinds. The graph has four, and tells a figure from a person by a statement."""
OF_PERSONS = (
    "gender",
    "born",
    "died",
    "born_in",
    "died_in",
    "child_of",
    "parent_of",
    "spouse_of",
    "sibling_of",
    "pupil_of",
)
OF_PLACES = ("located_in", "on_water", "capital_of", "flows_into", "population", "latitude", "longitude", "meridian")
UNSUITED: dict[Kind, Sequence[str]] = {
    "person": (*OF_PLACES, "broader"),
    "location": OF_PERSONS,
    "object": OF_PERSONS,
    "abstract": (*OF_PERSONS, *OF_PLACES),
}
"""What the program has read under these properties cannot be true of a subject of that kind."""
LEAST_LIKENESS_OF_RESPELT = 75
DEFAULT_PASSAGE = 100
"""A kind or gender without a passage rests on the words within so many characters of the beginning."""


def overrule(article: Article, rows: Sequence[Correction]) -> Article:
    """Apply the decisions that hold and that bear on this article. Those on splits have been applied before."""
    divisions = tuple(_with_statements(article, division, rows) for division in article.divisions)
    article = replace(article, divisions=divisions)
    for row in rows:
        if row.decision in ON_REFERENCES:
            article = _with_reference(article, row)
    return article


def decided_kinds(rows: Iterable[Correction]) -> dict[DivisionKey, Kind]:
    stating = ((row.division, row.overruling) for row in rows if row.decision == "states" and row.overruling)
    return {key: KINDS[said.value] for key, said in stating if said.property == "kind"}


def is_on_statement(row: Correction, statement: Statement, text: str) -> bool:
    """Tell whether a decision makes, rejects or explains a statement of its division, whose text is given.

    A name that a new transcription has respelt is still meant, if it stands in the same passage.
    """
    said = row.overruling
    if not said or said.value is None or said.property not in ("", statement.property):
        return False
    if is_same_value(said.value, statement.value):
        return True
    if row.decision == "states" or not (isinstance(said.value, str) and isinstance(statement.value, str)):
        return False
    is_in_passage = said.spot and overlap(said.spot.span, (statement.start, statement.end))
    is_alike = ratio(fold(said.value), fold(statement.value)) >= LEAST_LIKENESS_OF_RESPELT
    return bool(is_in_passage and is_alike and f" {fold(said.value)} " not in f" {fold(text)} ")


def is_on_reference(row: Correction, reference: Reference) -> bool:
    spot = row.overruling and row.overruling.spot
    return bool(row.decision in ON_REFERENCES and spot and reference.span and overlap(spot.span, reference.span))


def is_same_question(one: Correction, other: Correction) -> bool:
    """Tell whether two placed decisions on one article's text answer the same question."""
    first, second = one.overruling or Overruling(), other.overruling or Overruling()
    verdicts = {one.decision, other.decision}
    if first.spot and second.spot and verdicts <= ON_REFERENCES:
        return overlap(first.spot.span, second.spot.span)
    if first.spot and second.spot and (verdicts <= ON_ARTICLES or verdicts <= ON_DIVISIONS):
        return is_same_place(first.spot.start, second.spot.start)
    if one.division != other.division or first.property != second.property:
        return False
    if verdicts == {"states"} and first.property in SINGLE_VALUED:
        return True
    return bool(first.property or verdicts == {"means"}) and is_same_value(first.value, second.value)


def agree(one: Correction, other: Correction) -> bool:
    """Tell whether two answers to the same question are the same."""
    first, second = one.overruling or Overruling(), other.overruling or Overruling()
    name_the_same = (one.other and one.other.key) == (other.other and other.other.key)
    is_same_answer = name_the_same or one.decision in ON_USAGES  # Many articles may use one meaning.
    return one.decision == other.decision and is_same_answer and is_same_value(first.value, second.value)


def _with_statements(article: Article, division: Division, rows: Sequence[Correction]) -> Division:
    own = [row for row in rows if row.division == division.key and row.overruling and row.overruling.property]
    if not own:
        return division
    text, kind = article.text_of(division), decided_kinds(own).get(division.key)
    given = [row.overruling for row in own if row.decision == "states" and row.overruling]
    void = {*(UNSUITED[kind] if kind else ()), *(SINGLE_VALUED & {said.property for said in given})}
    statements = [
        statement
        for statement in division.statements
        if statement.property not in void and not any(is_on_statement(row, statement, text) for row in own)
    ]
    made = filter(None, (_statement(said, article, division) for said in given))
    for statement in {(each.property, fold(str(each.value))): each for each in made}.values():
        # Of several values, the one that the text gives first counts most.
        later = (
            place
            for place, each in enumerate(statements)
            if each.property == statement.property and each.start >= statement.start
        )
        statements.insert(next(later, len(statements)), statement)
    facts = summarise(statements, division.opening, article.language)
    return replace(division, statements=tuple(statements), facts=facts)


def _statement(said: Overruling, article: Article, division: Division) -> Statement | None:
    if said.value is None or not is_statement(said):
        return None
    confirmed = (each for each in division.statements if (each.property, each.value) == (said.property, said.value))
    passages = ((each.start, each.end) for each in confirmed)
    start, end = said.spot.span if said.spot else next(passages, _default_passage(article, division))
    return Statement(said.property, said.value, start, end, CERTAIN)


def _default_passage(article: Article, division: Division) -> tuple[int, int]:
    text = article.text_of(division)
    words = text if len(text) <= DEFAULT_PASSAGE else text[:DEFAULT_PASSAGE].rsplit(" ", 1)[0]
    return division.start, division.start + len(words.rstrip())


def _with_reference(article: Article, row: Correction) -> Article:
    """Put the decision in the place of the references at its words. A stub then points where the reference does."""
    spot = row.overruling and row.overruling.spot
    assert spot
    read = [reference for reference in article.references if is_on_reference(row, reference)]
    references = [reference for reference in article.references if reference not in read]
    if row.decision == "refers to":
        label = read[0].label if read and read[0].span == spot.span else article.text[spot.start : spot.end]
        following = (place for place, each in enumerate(references) if each.span and each.span[0] > spot.start)
        target = row.other.key.entry if row.other else None
        references.insert(next(following, len(references)), Reference(label, target, spot.span))
    division, labels = article.division(spot.division), {fold(reference.label) for reference in read}
    if row.decision == "no reference":
        see = tuple(name for name in division.see if fold(name) not in labels)
    else:
        see = tuple(row.other.headword if row.other and fold(name) in labels else name for name in division.see)
    divisions = tuple(replace(each, see=see) if each is division else each for each in article.divisions)
    form = "full" if article.form == "stub" and division.see and not see else article.form
    return replace(article, references=tuple(references), divisions=divisions, form=form)
