"""Each word walked through the editions in time order: which of its senses are old, novel and unattested."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.fuzz import ratio

from align.counterparts.passages import comparable
from align.counterparts.proposals import NEAR
from align.records import Concept, Sense, Status
from ingest.coverage import covers
from ingest.records import Article, Division, DivisionKey, Edition
from ingest.spelling import name_key

Word = tuple[str, str]
"""A language and a normal form."""

GLOSS = 110
"""Characters at most."""
SENTENCE_END = re.compile(r"(?<=[^\W\dA-Z]{5})[.;:](?= |$)")
"""After a word too long to be a common abbreviation."""


def walk(
    editions: Sequence[Edition], articles: Mapping[DivisionKey, Article], concepts: Sequence[Concept]
) -> tuple[Sense, ...]:
    """One sense for each word and concept. `editions` are in time order.

    Spellings of one word that share a concept share the sense, so a respelled article is not taken for a novel one.
    """
    dated = [edition for edition in editions if edition.year is not None]
    having: dict[Word, set[str]] = defaultdict(set)
    found = [spelled for concept in concepts for spelled in _by_word(concept, articles).items()]
    for (language, _), attesting in found:
        attested_in = [division.key.edition for division in attesting]
        for division in attesting:
            having[language, division.word].update(attested_in)
    senses = []
    for word, attesting in found:
        keys = tuple([division.key for division in attesting])
        statuses = _statuses(*word, {key.edition for key in keys}, having[word], dated)
        senses.append(Sense(*word, _gloss(attesting, articles), keys, tuple(statuses)))
    return tuple(senses)


def _by_word(concept: Concept, articles: Mapping[DivisionKey, Article]) -> dict[Word, list[Division]]:
    """Of near spellings, the one that most full articles have names the word, and of those the latest."""
    divisions = [articles[key].divisions[key.number - 1] for key in concept.divisions]
    spellings = [(articles[division.key].language, division.word) for division in divisions]
    if len(set(spellings)) == 1:
        return {spellings[0]: divisions}
    votes: Counter[Word] = Counter()
    for spelling, division in zip(reversed(spellings), reversed(divisions), strict=True):
        votes[spelling] += not division.see
    words: list[Word] = []
    word_of = {}
    for spelling, _ in votes.most_common():
        word_of[spelling] = next((word for word in words if _are_near(word, spelling)), spelling)
        words.append(word_of[spelling])
    by_word = defaultdict(list)
    for spelling, division in zip(spellings, divisions, strict=True):
        by_word[word_of[spelling]].append(division)
    return by_word


def _are_near(one: Word, other: Word) -> bool:
    return comparable(one[0], other[0]) and ratio(name_key(one[1], one[0]), name_key(other[1], other[0])) >= NEAR


def _statuses(
    language: str, word: str, attesting: set[str], having: set[str], editions: Sequence[Edition]
) -> Iterator[tuple[str, Status]]:
    """Editions of one year are one period: none of them is earlier than another."""
    first = next((edition.year for edition in editions if edition.id in attesting), None)
    if first is None:
        return
    looked_for = any(
        edition.id in having or (comparable(language, edition.language) and covers(edition, word))
        for edition in editions
        if (edition.year or 0) < first
    )
    for edition in editions:
        if edition.id in attesting:
            yield edition.id, "novel" if looked_for and edition.year == first else "old"
        elif edition.id in having and (edition.year or 0) > first:
            yield edition.id, "unattested"


def _gloss(attesting: Sequence[Division], articles: Mapping[DivisionKey, Article]) -> str:
    """The start of the earliest text that says more than "see"."""
    division = next((division for division in attesting if not division.see), attesting[0])
    article = articles[division.key]
    text = division.opening or " ".join(article.text_of(division).split()) or article.headword
    if end := SENTENCE_END.search(text, GLOSS // 4, GLOSS):
        return text[: end.start()] if end.end() < GLOSS else text[:GLOSS].rpartition(" ")[0] + " …"
    return text if len(text) <= GLOSS else text[:GLOSS].rsplit(" ", 1)[0].rstrip(",;:") + " …"
