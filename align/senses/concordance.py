"""Finds usages for the graph: sentences of other articles that use a word, or the rows of a user's table."""

import logging
import zlib
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from align.records import Quotation, WordKey
from align.senses.contexts import lemma_of, window
from ingest.articles.headwords import read_heading
from ingest.progress import track
from ingest.records import Article, Division, Edition
from ingest.tables.usages import Usage, read_dated_usages
from ingest.text.folding import LETTERS
from ingest.text.sentences import SENTENCE_END
from ingest.text.spelling import modernise, modernise_headword

log = logging.getLogger(__name__)

UsagesByWord = dict[WordKey, list[Quotation]]
"""These quotations have no sense yet, and so no confidence."""
WordsByFirstToken = dict[WordKey, list[tuple[str, list[str]]]]
"""Each word comes with its tokens."""

MAX_USAGES_PER_EDITION = 12
QUOTATION_RADIUS = 160
"""A long sentence is cut this many characters from the word."""
MAX_OWN_CHARACTERS = 1500
"""Further on, a long article strays to other senses of its headword."""
MIN_SENTENCE_WORDS = 6
MIN_WORD_LETTERS = 3


class _Ranked(NamedTuple):
    rank: tuple[int, str]
    quotation: Quotation


def collect_usages(wanted: Sequence[str], editions: Sequence[Edition], articles: Sequence[Article]) -> UsagesByWord:
    """Collect what `kg build --usages` names: each of `wanted` is a word, `all`, or the path of a table."""
    known = {(article.language, division.word) for article in articles for division in article.divisions}
    tables = tables_among(wanted)
    names = [name for name in wanted if Path(name) not in tables]
    words = known if "all" in names else _look_up(names, known)
    usages = defaultdict(list, find_usages(words, editions, articles) if words else {})
    for table in tables:
        for word, quotations in table_usages(table, known).items():
            usages[word] += quotations
    return dict(usages)


def tables_among(wanted: Sequence[str]) -> list[Path]:
    return [Path(name) for name in wanted if name.lower().endswith((".tsv", ".csv", ".txt"))]


def find_usages(words: Collection[WordKey], editions: Sequence[Edition], articles: Sequence[Article]) -> UsagesByWord:
    """Find sentences that use the words in any inflection or old spelling, outside their own articles, in one pass.

    An article gives one usage of a word at most. Which of them pass the cap goes by a hash, so that they are spread
    over the alphabet whatever order the articles come in.
    """
    wanted = _by_first_token(words)
    years = {edition.id: edition.year for edition in editions}
    kept: dict[tuple[WordKey, str], list[_Ranked]] = defaultdict(list)
    for article in track(articles, "Finding usages"):
        taken = {division.word for division in article.divisions}
        for word, start, end in _occurrences(article, wanted, 0, len(article.text)):
            if word in taken:
                continue
            best = kept[(article.language, word), article.edition]
            rank = (zlib.crc32(f"{word} {article.id}".encode()), article.id)
            if len(best) == MAX_USAGES_PER_EDITION and rank > best[-1].rank:
                taken.add(word)
            elif quotation := quotation_around(article, start, end, years[article.edition]):
                taken.add(word)
                insort(best, _Ranked(rank, quotation))
                del best[MAX_USAGES_PER_EDITION:]
    usages: UsagesByWord = defaultdict(list)
    for (key, _), best in sorted(kept.items()):
        usages[key] += [quotation for _, quotation in best]
    return dict(usages)


def table_usages(file: Path, known: Collection[WordKey]) -> UsagesByWord:
    """Read the rows of a user's table. A word that heads no article takes the language that most words have."""
    word_counts = Counter(language for language, _ in sorted(known))
    languages = [language for language, _ in word_counts.most_common()]
    usages = defaultdict(list)
    for row in read_dated_usages(file):
        keys = _normal_forms(row.word, languages or ["und"])
        key = next((key for key in keys if key in known), keys[0])
        usages[key].append(Quotation(row.usage.text, row.year, 0.0, row.id, word_span=row.usage.span))
    return dict(usages)


def own_examples(article: Article, division: Division) -> Iterator[Usage]:
    """Yield what a division quotes, and its own sentences that use its word."""
    yield from (
        Usage(article.text[start:end]) for start, end in article.quotations if division.start <= start < division.end
    )
    after_headword = division.start + len(article.headword)
    last = min(division.end, division.start + MAX_OWN_CHARACTERS)
    for quotation in _quotations(article, division.word, after_headword, last, None):
        yield Usage(quotation.text, quotation.word_span)


def usage_in(article: Article, word: str, year: int | None) -> Quotation | None:
    """Quote an article's first sentence that uses a word."""
    return next(_quotations(article, word, 0, len(article.text), year), None)


def _quotations(article: Article, word: str, first: int, last: int, year: int | None) -> Iterator[Quotation]:
    wanted = _by_first_token([(article.language, word)])
    for _, start, end in _occurrences(article, wanted, first, last):
        if quotation := quotation_around(article, start, end, year):
            yield quotation


def _look_up(names: Sequence[str], known: Collection[WordKey]) -> set[WordKey]:
    """Find the words that the user names. One that heads no article is looked for in every language."""
    languages = sorted({language for language, _ in known})
    words = set()
    for name in names:
        keys = _normal_forms(name, languages)
        if not (headwords := [key for key in keys if key in known]):
            log.warning("No article has the headword %s, so its usages alone must found its senses.", name)
        words.update(headwords or keys)
    return words


def _normal_forms(name: str, languages: Sequence[str]) -> list[WordKey]:
    return [(language, read_heading(name, language).word) for language in languages]


def _by_first_token(words: Collection[WordKey]) -> WordsByFirstToken:
    wanted: WordsByFirstToken = defaultdict(list)
    for language, word in sorted(words):
        parts = LETTERS.findall(word.casefold())
        if len("".join(parts)) >= MIN_WORD_LETTERS:
            wanted[language, parts[0]].append((word, parts))
    return wanted


def _occurrences(article: Article, wanted: WordsByFirstToken, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    tokens = list(LETTERS.finditer(article.text, start, end))
    variants = [_variants(token[0], article.language) for token in tokens]
    for position, forms in enumerate(variants):
        for form in forms:
            for word, parts in wanted.get((article.language, form), ()):
                following = variants[position : position + len(parts)]
                if len(following) == len(parts) and all(map(tuple.__contains__, following, parts)):
                    yield word, tokens[position].start(), tokens[position + len(parts) - 1].end()


@lru_cache(maxsize=1 << 19)
def _variants(token: str, language: str) -> tuple[str, ...]:
    """Return the token as printed, in modern spelling, and uninflected."""
    modern = modernise(token, language)
    as_noun = modernise_headword(token, language) if token[0].isupper() else modern
    return tuple(dict.fromkeys(form.casefold() for form in (token, modern, as_noun, lemma_of(modern, language))))


def quotation_around(article: Article, start: int, end: int, year: int | None) -> Quotation | None:
    """Quote the sentence around a word, unless it is too short to show a sense, as a cross-reference is."""
    first, last = window(article.text, start, end, QUOTATION_RADIUS)
    for stop in SENTENCE_END.finditer(article.text, first, last):
        if stop.end() <= start:
            first = stop.end() + article.text.startswith(" ", stop.end())
        elif stop.start() >= end:
            last = stop.end()
            break
    text = article.text[first:last].rstrip()
    if len(LETTERS.findall(text)) < MIN_SENTENCE_WORDS:
        return None
    return Quotation(text, year, 0.0, article.id, article.edition, first, (start - first, end - first))
