"""Whom a verb is said of: the article's subject, or somebody else in its story."""

import re

from ingest.records import Gender
from ingest.statements.definition import Definition
from ingest.statements.passage import Clause, Passage

SUBJECTS = (
    r"\b(?i:(?P<male>@he_subject)|(?P<female>@she_subject)|(?P<other>@other_subject|@possessive (?:\w+ )?@kin))\b"
)
NAMES_REACH = 80
"""A sentence that seems to end before this offset has often just met an abbreviated forename."""


def is_said_of_subject(passage: Passage, definition: Definition, gender: Gender | None, verb: int) -> bool:
    """Go back from a verb, clause by clause, to the nearest pronoun or to the start of the sentence.

    A clause that opens with a verb, as in `a poet, whose father was a miller, was born`, resumes the main clause, and
    the relative clauses before it are passed over.
    """
    sentence = passage.sentence_up_to(verb + 1)
    is_resumed = False
    for clause in reversed(sentence):
        if clause.is_bracketed:
            continue
        subject = _last_subject(passage, definition, clause.start, min(clause.end, verb))
        if subject and not subject["other"] and (gender in (None, subject.lastgroup) or not is_resumed):
            return gender in (None, subject.lastgroup)
        if subject and (not is_resumed or subject.start() == sentence[0].start):
            return _stands_for_subject(passage, definition, sentence, subject)
        is_resumed = is_resumed or bool(passage.take("@resumes", clause.start))
    if not sentence or sentence[0].sentence <= definition.sentence:
        return True
    return _opens_with_name(passage, sentence[0].start) or (is_resumed and sentence[0].start < NAMES_REACH)


def is_own_name(passage: Passage, word: str) -> bool:
    return word[:1].isupper() and word.lower() in passage.name.lower().split()


def _opens_with_name(passage: Passage, position: int) -> bool:
    word = passage.word(passage.skip("(?i:@definite|@rank)|@title", position))
    return bool(word and is_own_name(passage, word.text)) or bool(passage.take("@the_subject", position))


def _last_subject(passage: Passage, definition: Definition, start: int, end: int) -> re.Match[str] | None:
    """Find the last pronoun or relative in a stretch. The `der` of `der berühmte Maler` is no pronoun."""
    articles = {description.start for description in definition.descriptions}
    subjects = [found for found in passage.find_all(SUBJECTS, start, end) if found.start() not in articles]
    pronouns = [found for found in subjects if not found["other"]]
    return (pronouns or subjects)[-1] if subjects else None


def _stands_for_subject(passage: Passage, definition: Definition, sentence: list[Clause], who: re.Match[str]) -> bool:
    """Tell whether a `who` stands in or just after a clause that describes the subject, and names no relative."""
    descriptions = definition.descriptions
    if not (descriptions and sentence[0].sentence <= definition.sentence and passage.is_a("@relative", who[0])):
        return False
    if any(passage.is_a("@relation", one.stem) for one in descriptions):
        return False
    described = descriptions[-1].clause
    return not any(described.start < clause.start and clause.end < who.start() for clause in sentence)
