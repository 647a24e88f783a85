"""Why an edition has no article on a concept, so that absence is not read as history.

An absence is stated only where the edition's files cover every headword that the concept has elsewhere.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from align.records import Concept
from ingest.coverage import covers, sort_key
from ingest.languages import primary
from ingest.records import Article, Edition
from kg.graph.contents import Contents

_tokens = re.compile(r"\w+").findall


class Absence(NamedTuple):
    concept: Concept
    edition: str
    homonym: Article | None
    """An article with the same word, about something else or not recognised as the same."""
    mention: Article | None


class _Sought(NamedTuple):
    concept: Concept
    languages: set[str]
    headwords: list[str]
    words: list[str]
    phrases: list[str]


def absences(contents: Contents) -> Iterator[Absence]:
    if len(contents.editions) < 2:
        return
    articles = {(article.edition, article.id): article for article in contents.articles}
    concepts = [
        _sought(concept, [articles[key[:2]] for key in concept.divisions]) for concept in contents.alignment.concepts
    ]
    for edition in contents.editions:
        own = [article for article in contents.articles if article.edition == edition.id]
        by_word = {division.word: article for article in reversed(own) for division in article.divisions}
        unmatched = []
        for sought in (sought for sought in concepts if _is_absent(sought, edition)):
            if homonym := next((by_word[word] for word in sought.words if word in by_word), None):
                yield Absence(sought.concept, edition.id, homonym, None)
            else:
                unmatched.append(sought)
        mentions = _find_mentions({phrase for sought in unmatched for phrase in sought.phrases}, own)
        for sought in unmatched:
            mention = next((mentions[phrase] for phrase in sought.phrases if phrase in mentions), None)
            yield Absence(sought.concept, edition.id, None, mention)


def _sought(concept: Concept, articles: list[Article]) -> _Sought:
    divisions = [article.divisions[key.number - 1] for key, article in zip(concept.divisions, articles, strict=True)]
    names = [name for division in divisions for name in division.names[:1]]
    return _Sought(
        concept,
        {primary(article.language) for article in articles},
        list(dict.fromkeys(article.headword for article in articles)),
        list(dict.fromkeys(division.word for division in divisions)),
        list(dict.fromkeys(filter(None, (" ".join(_tokens(name.lower())) for name in names)))),
    )


def _is_absent(sought: _Sought, edition: Edition) -> bool:
    return (
        all(key.edition != edition.id for key in sought.concept.divisions)
        and (edition.language == "und" or primary(edition.language) in sought.languages)
        and all(covers(edition, headword) for headword in sought.headwords)
    )


def _find_mentions(phrases: set[str], articles: Sequence[Article]) -> dict[str, Article]:
    """For each phrase, an article beside its place in the alphabet, into which OCR may have run it; else the first."""
    if not phrases or not articles:
        return {}
    keys = sorted((sort_key(article.headword), index) for index, article in enumerate(articles))
    after: defaultdict[int, list[str]] = defaultdict(list)
    unfound: dict[str, set[str]] = {}
    frequency = Counter(token for phrase in phrases for token in phrase.split())
    for phrase in phrases:
        place = bisect_left(keys, (sort_key(phrase), 0))
        for _, index in keys[max(place - 1, 0) : place + 1]:
            after[index].append(phrase)
        rarest = min(phrase.split(), key=lambda token: (frequency[token], -len(token)))
        unfound.setdefault(rarest, set()).add(phrase)

    first, beside = {}, {}
    for index, article in enumerate(articles):
        tokens = _tokens(article.text.lower())
        text = f" {' '.join(tokens)} "
        beside.update({phrase: article for phrase in after.get(index, ()) if f" {phrase} " in text})
        for token in unfound.keys() & tokens:
            found = {phrase for phrase in unfound[token] if phrase == token or f" {phrase} " in text}
            first.update(dict.fromkeys(found, article))
            unfound[token] -= found
            if not unfound[token]:
                del unfound[token]
    return first | beside
