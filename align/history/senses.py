"""Each word followed through the editions in time order, with one sense for each of its concepts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.fuzz import ratio

from align.counterparts.proposals import NEAR
from align.history.run_in import RunInFinder
from align.history.statuses import statuses_of
from align.records import Concept, Sense, WordKey
from ingest.articles.coverage import covers
from ingest.languages import may_be_same_language
from ingest.records import Article, Division, DivisionKey, Edition, years_of
from ingest.text.sentences import CLAUSE_END
from ingest.text.spelling import name_key

MIN_GLOSS, MAX_GLOSS = 27, 110
"""In characters."""


def find_senses(
    editions: Sequence[Edition],
    article_of: Mapping[DivisionKey, Article],
    concepts: Sequence[Concept],
    run_ins: RunInFinder,
) -> Iterator[Sense]:
    """Spellings of one word that share a concept share the sense, so a respelled article is not taken for novel."""
    years = years_of(editions)
    senses = [sense for concept in concepts for sense in _by_word(concept, article_of).items()]
    word_in: dict[WordKey, set[str]] = defaultdict(set)
    for (language, _), divisions in senses:
        for division in divisions:
            word_in[language, division.word].update(other.key.edition for other in divisions)
    for word, divisions in senses:
        keys, first = tuple(division.key for division in divisions), divisions[0]
        statuses = {}
        if (first_year := years.get(first.key.edition)) is not None:
            earlier = [edition for edition in editions if edition.year is not None and edition.year < first_year]
            lacking = [edition.id for edition in earlier if edition.id in word_in[word] or _covers(edition, word)]
            is_run_in = any(run_ins.host(edition, article_of[first.key], first) for edition in lacking)
            sense_in = {key.edition for key in keys}
            statuses = statuses_of(years, sense_in, word_in[word], first_year, bool(lacking) and not is_run_in)
        yield Sense(*word, _gloss(divisions, article_of), keys, tuple(statuses.items()))


def _by_word(concept: Concept, article_of: Mapping[DivisionKey, Article]) -> dict[WordKey, list[Division]]:
    """Group a concept's divisions by word. Of near spellings, the commonest names the word, or else the latest."""
    divisions = [article_of[key].division(key) for key in concept.divisions]
    spellings = [(article_of[division.key].language, division.word) for division in divisions]
    if len(set(spellings)) == 1:
        return {spellings[0]: divisions}
    full_articles: Counter[WordKey] = Counter()
    for spelling, division in zip(reversed(spellings), reversed(divisions), strict=True):
        full_articles[spelling] += not division.see
    word_of: dict[WordKey, WordKey] = {}
    for spelling, _ in full_articles.most_common():
        word_of[spelling] = next((word for word in word_of.values() if _are_near(word, spelling)), spelling)
    by_word = defaultdict(list)
    for spelling, division in zip(spellings, divisions, strict=True):
        by_word[word_of[spelling]].append(division)
    return by_word


def _are_near(one: WordKey, other: WordKey) -> bool:
    (language, _), (other_language, _) = one, other
    shorter, longer = sorted((name_key(word, tag) for tag, word in (one, other)), key=len)
    is_alike = longer.startswith(shorter) or ratio(shorter, longer) >= NEAR
    return is_alike and may_be_same_language(language, other_language)


def _covers(edition: Edition, word: WordKey) -> bool:
    language, spelling = word
    return may_be_same_language(language, edition.language) and covers(edition, spelling)


def _gloss(divisions: Sequence[Division], article_of: Mapping[DivisionKey, Article]) -> str:
    """Take the first clause of the earliest text that says more than "see"."""
    division = next((division for division in divisions if not division.see), divisions[0])
    article = article_of[division.key]
    text = division.opening or " ".join(article.text_of(division).split()) or article.headword
    end = CLAUSE_END.search(text, MIN_GLOSS, 2 * MAX_GLOSS)
    if end and end.end() < MAX_GLOSS:
        return text[: end.start()]
    return text if len(text) <= MAX_GLOSS else text[:MAX_GLOSS].rsplit(" ", 1)[0].rstrip(",;:") + " …"
