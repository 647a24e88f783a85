"""Why an edition has no article on a concept, so that absence is not read as history.

An absence is stated only where the edition's files cover every headword that the concept has elsewhere.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from align.history.run_in import RunInFinder
from align.records import Absence, Concept
from ingest.articles.coverage import covers
from ingest.languages import may_be_same_language
from ingest.records import Article, Division, DivisionKey, Edition
from ingest.text.folding import words

Members = list[tuple[Article, Division]]
"""A concept's divisions, each with its article."""


def find_absences(
    editions: Sequence[Edition],
    article_of: Mapping[DivisionKey, Article],
    concepts: Sequence[Concept],
    run_ins: RunInFinder,
) -> Iterator[Absence]:
    if len(editions) < 2:
        return
    members = [[(article_of[key], article_of[key].division(key)) for key in concept.divisions] for concept in concepts]
    for edition in editions:
        articles = [article for key, article in article_of.items() if key.edition == edition.id and key.number == 1]
        by_word = {division.word: article for article in reversed(articles) for division in article.divisions}
        absent = [(concept, own) for concept, own in zip(concepts, members, strict=True) if _is_absent(own, edition)]
        mentions = _first_mentions({name for _, own in absent for name in _names(own)}, articles)
        for concept, own in absent:
            homonyms = (by_word[division.word] for _, division in own if division.word in by_word)
            if homonym := next(homonyms, None):
                yield Absence(concept, edition.id, homonym=homonym.id)
                continue
            hosts = [run_ins.host(edition.id, article, division) for article, division in own]
            traces = (trace.id for trace in [*hosts, *map(mentions.get, _names(own))] if trace)
            yield Absence(concept, edition.id, mention=next(traces, None))


def _is_absent(members: Members, edition: Edition) -> bool:
    articles = [article for article, _ in members]
    return (
        all(article.edition != edition.id for article in articles)
        and any(may_be_same_language(article.language, edition.language) for article in articles)
        and all(covers(edition, article.headword) for article in articles)
    )


def _names(members: Members) -> list[str]:
    """List the divisions' fullest names, as words in lower case with one blank between."""
    names = (" ".join(words(division.names[0])) for _, division in members if division.names)
    return list(filter(None, names))


def _first_mentions(names: set[str], articles: Sequence[Article]) -> dict[str, Article]:
    """Find the first article that has each name, in one pass. A name is tried only where its rarest word stands."""
    if not names:
        return {}
    frequency = Counter(word for name in names for word in name.split())
    sought = defaultdict(set)
    for name in names:
        rarest = min(name.split(), key=lambda word: (frequency[word], -len(word)))
        sought[rarest].add(name)
    mentions: dict[str, Article] = {}
    for article in articles:
        own_words = words(article.text)
        text = f" {' '.join(own_words)} "
        for word in sought.keys() & own_words:
            found = {name for name in sought[word] if name == word or f" {name} " in text}
            mentions.update(dict.fromkeys(found, article))
            sought[word] -= found
    return mentions
