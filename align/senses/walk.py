"""Each word walked through the editions in time order: which of its senses are old, novel and unattested."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.fuzz import ratio

from align.counterparts.passages import comparable
from align.counterparts.proposals import NEAR
from align.counterparts.run_in import RunIns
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
    years = {edition.id: edition.year for edition in editions if edition.year is not None}
    dated = editions[: len(years)]
    having: dict[Word, set[str]] = defaultdict(set)
    found = [spelled for concept in concepts for spelled in _by_word(concept, articles).items()]
    for (language, _), attesting in found:
        attested_in = [division.key.edition for division in attesting]
        for division in attesting:
            having[language, division.word].update(attested_in)
    run_ins = RunIns(article for key, article in articles.items() if key.number == 1)
    senses = []
    for word, attesting in found:
        keys, founder = tuple([division.key for division in attesting]), attesting[0]
        first = years.get(founder.key.edition)
        statuses: tuple[tuple[str, Status], ...] = ()
        if first is not None:
            # Editions of one year are one period: none of them is earlier than another.
            earlier = [edition.id for edition in dated if years[edition.id] < first and _covers(edition, word, having)]
            novel = bool(earlier) and not any(
                run_ins.has(edition, articles[founder.key], founder) for edition in earlier
            )
            statuses = tuple(_statuses({key.edition for key in keys}, having[word], years, first, novel))
        senses.append(Sense(*word, _gloss(attesting, articles), keys, statuses))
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
    shorter, longer = sorted((name_key(word, language) for language, word in (one, other)), key=len)
    return comparable(one[0], other[0]) and (longer.startswith(shorter) or ratio(shorter, longer) >= NEAR)


def _covers(edition: Edition, word: Word, having: Mapping[Word, set[str]]) -> bool:
    return edition.id in having[word] or (comparable(word[0], edition.language) and covers(edition, word[1]))


def _statuses(
    attesting: set[str], having: set[str], years: Mapping[str, int], first: int, novel: bool
) -> Iterator[tuple[str, Status]]:
    for edition, year in years.items():
        if edition in attesting:
            yield edition, "novel" if novel and year == first else "old"
        elif edition in having and year > first:
            yield edition, "unattested"


def _gloss(attesting: Sequence[Division], articles: Mapping[DivisionKey, Article]) -> str:
    """The start of the earliest text that says more than "see"."""
    division = next((division for division in attesting if not division.see), attesting[0])
    article = articles[division.key]
    text = division.opening or " ".join(article.text_of(division).split()) or article.headword
    if end := SENTENCE_END.search(text, GLOSS // 4, GLOSS):
        return text[: end.start()] if end.end() < GLOSS else text[:GLOSS].rpartition(" ")[0] + " …"
    return text if len(text) <= GLOSS else text[:GLOSS].rsplit(" ", 1)[0].rstrip(",;:") + " …"
