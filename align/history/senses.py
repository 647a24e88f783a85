"""Each word followed through the editions in time order, with one sense for each of its concepts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.fuzz import ratio

from align.counterparts.proposals import NEAR
from align.history.misreadings import is_real_word
from align.history.series import last_before
from align.history.statuses import statuses_of
from align.history.traces import MAX_RIVALS, Traces
from align.records import Concept, Sense, WordKey
from ingest.articles.coverage import covers
from ingest.languages import may_be_same_language
from ingest.records import Article, Division, DivisionKey, Edition, years_of
from ingest.text.folding import LETTERS
from ingest.text.sentences import CLAUSE_END
from ingest.text.spelling import name_key

MIN_GLOSS, MAX_GLOSS = 27, 110
"""In characters."""
MIN_STEM = 3

Spellings = dict[str, str]
"""It maps the editions that have a word to their spelling of it."""


def find_senses(concepts: Sequence[Concept], traces: Traces) -> Iterator[Sense]:
    """Spellings of one word that share a concept share the sense, so a respelled article is not taken for novel."""
    senses: list[tuple[WordKey, list[Division]]] = []
    scraps: dict[WordKey, list[Division]] = {}
    for concept in concepts:
        for word, divisions in _by_word(concept, traces.article_of).items():
            if all(traces.is_scrap(division.key) for division in divisions):
                scraps.setdefault(word, divisions)
            else:
                senses.append((word, divisions))
    word_in: dict[WordKey, Spellings] = defaultdict(dict)
    for (language, _), divisions in senses:
        for spelling in {division.word for division in divisions}:
            for division in divisions:
                word_in[language, spelling].setdefault(division.key.edition, division.word)
    years = years_of(traces.editions)
    for word, divisions in senses:
        yield _follow(word, divisions, word_in[word], years, traces)
    for word, divisions in scraps.items():
        if word not in word_in:  # The word must still be found. Its sense has no status, and so claims nothing.
            yield Sense(*word, _gloss(divisions, traces.article_of), tuple(division.key for division in divisions), ())


def _follow(
    word: WordKey, divisions: Sequence[Division], word_in: Spellings, years: Mapping[str, int], traces: Traces
) -> Sense:
    """Give a sense its statuses. It is called novel or unattested only where a search has failed to refute that."""
    keys = tuple(division.key for division in divisions)
    gloss = _gloss([division for division in divisions if not traces.is_scrap(division.key)], traces.article_of)
    if keys[0].edition not in years:
        return Sense(*word, gloss, keys, ())
    sense_in = {key.edition for key in keys}
    # An edition has the sense too if it leaves inside an article what another divides off.
    sense_in |= {edition for edition in word_in.keys() - sense_in if traces.wording(keys, edition)}
    first = next(edition for edition in traces.editions if edition.id in sense_in)
    first_year = years[first.id]
    earlier = [edition for edition in traces.editions if years.get(edition.id, first_year) < first_year]
    lacking = [edition for edition in earlier if edition.id in word_in or _covers(edition, word)]
    is_novel = bool(lacking) and not any(_may_have(each.id, divisions, word_in, traces) for each in earlier)
    with_word_only = {
        edition
        for edition in word_in.keys() - sense_in
        if years.get(edition, first_year) > first_year and not _may_have(edition, divisions, word_in, traces)
    }
    statuses = tuple(statuses_of(years, sense_in, with_word_only, first_year, is_novel).items())
    is_word_older = any(edition.id in word_in for edition in earlier)
    against = last_before(first, lacking).id if is_novel else None
    return Sense(*word, gloss, keys, statuses, is_word_older=is_word_older, novel_against=against)


def _may_have(edition: str, divisions: Sequence[Division], word_in: Spellings, traces: Traces) -> bool:
    """Tell whether an edition without a division of the sense shows any sign of having it after all."""
    if traces.wording((division.key for division in divisions), edition):
        return True
    ends = [divisions[0], divisions[-1]] if len(divisions) > 1 else divisions
    spellings = {word_in.get(edition, ends[0].word), *(division.word for division in ends)}
    rivals = [rival for spelling in spellings for rival in traces.homonyms(spelling, edition)[:MAX_RIVALS]]
    if any(traces.may_be_same(division, rival) for division in ends for rival in rivals):
        return True
    return bool(traces.misread(ends[0], edition)) or (edition not in word_in and traces.is_named(ends[0], edition))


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
    return is_alike and may_be_same_language(language, other_language) and not _are_two_words(one, other)


def _are_two_words(one: WordKey, other: WordKey) -> bool:
    """Tell whether the two differ in words that are both real, as `Aal` and `Ale` or `priori` and `posteriori` are."""
    (language, spelling), (_, other_spelling) = one, other
    for pair in zip(LETTERS.findall(spelling), LETTERS.findall(other_spelling), strict=False):
        shorter, longer = sorted((name_key(word, language) for word in pair), key=len)
        is_same = shorter == longer or (len(shorter) >= MIN_STEM and longer.startswith(shorter))
        if not is_same and all(is_real_word(word, language) for word in pair):
            return True
    return False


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
