"""Each word walked through the editions in time order: which of its senses are old, novel and unattested."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.fuzz import ratio

from align.counterparts.passages import comparable
from align.counterparts.proposals import NEAR
from align.records import Concept, Sense, Status
from ingest.coverage import covers
from ingest.records import Article, Division, DivisionKey, Edition

GLOSS = 110
"""Characters at most."""
SENTENCE_END = re.compile(r"(?<=[^\W\dA-Z]{5})[.;:](?= |$)")
"""After a word too long to be a common abbreviation."""


def walk(
    editions: Sequence[Edition], articles: Mapping[DivisionKey, Article], concepts: Sequence[Concept]
) -> tuple[Sense, ...]:
    """One sense for each word and concept. `editions` are in time order.

    A sense is attested under every spelling of its word, so that a respelled article is not taken for a novel sense.
    """
    dated = [edition for edition in editions if edition.year is not None]
    having: dict[tuple[str, str], set[str]] = defaultdict(set)
    found = []
    for concept in concepts:
        divisions = [articles[key].divisions[key.number - 1] for key in concept.divisions]
        spelled = [(articles[division.key].language, division.word) for division in divisions]
        for language, word in dict.fromkeys(spelled):
            attesting = [
                division
                for division, (other_language, other) in zip(divisions, spelled, strict=True)
                if comparable(language, other_language) and (other == word or ratio(word, other, score_cutoff=NEAR))
            ]
            having[language, word].update(division.key.edition for division in attesting)
            found.append((language, word, attesting))
    return tuple(
        Sense(
            language,
            word,
            _gloss(attesting, articles),
            keys := tuple(division.key for division in attesting),
            tuple(_statuses(language, word, {key.edition for key in keys}, having[language, word], dated)),
        )
        for language, word, attesting in found
    )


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
