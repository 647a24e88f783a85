"""Usages for the graph: sentences of other articles that use a word, or the rows of a user's table."""

import logging
import zlib
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from align.records import Quotation, WordKey
from align.senses.targets import bounds, lemma_of
from ingest.articles.headwords import read_heading
from ingest.progress import track
from ingest.records import Article, Division, Edition
from ingest.tables.usages import Usage, read_dated_usages
from ingest.text.folding import LETTERS
from ingest.text.sentences import SENTENCE_END
from ingest.text.spelling import modernise

log = logging.getLogger(__name__)

Usages = dict[WordKey, list[Quotation]]
"""Quotations that have no sense yet, and so no confidence."""
Wanted = dict[WordKey, list[tuple[str, list[str]]]]
"""Words and their parts, by language and first part."""

CAP = 12
"""Usages of one word in one edition."""
REACH = 160
"""Characters on each side of the word, where its sentence goes on for longer."""
MAX_OWN_TEXT = 1500
"""Characters of a division. Further on, a long article strays to other senses of its headword."""
MIN_WORDS = 6
MIN_LETTERS = 3


def collect_usages(wanted: Sequence[str], editions: Sequence[Edition], articles: Sequence[Article]) -> Usages:
    """What `kg build --usages` names: each of `wanted` is a word, `all`, or the path of a table."""
    known = {(article.language, division.word) for article in articles for division in article.divisions}
    tables = [Path(name) for name in wanted if name.lower().endswith((".tsv", ".csv", ".txt"))]
    names = [name for name in wanted if Path(name) not in tables]
    words = known if "all" in names else _look_up(names, known)
    usages = defaultdict(list, find_usages(words, editions, articles) if words else {})
    for table in tables:
        for word, quotations in table_usages(table, known).items():
            usages[word] += quotations
    return dict(usages)


def find_usages(words: Collection[WordKey], editions: Sequence[Edition], articles: Sequence[Article]) -> Usages:
    """Sentences that use the words in any inflection or old spelling, outside their own articles, in one pass.

    An article gives one usage of a word at most. Which of them pass the cap goes by a hash, so that they are spread
    over the alphabet whatever order the articles come in.
    """
    wanted = _by_first_part(words)
    years = {edition.id: edition.year for edition in editions}
    kept: dict[tuple[WordKey, str], list[tuple[int, str, Quotation]]] = defaultdict(list)
    for article in track(articles, "Finding usages"):
        taken = {division.word for division in article.divisions}
        for word, start, end in _occurrences(article, wanted, 0, len(article.text)):
            if word in taken:
                continue
            best = kept[(article.language, word), article.edition]
            rank = (zlib.crc32(f"{word} {article.id}".encode()), article.id)
            if len(best) == CAP and rank > best[-1][:2]:
                taken.add(word)
            elif quotation := _quotation(article, start, end, years[article.edition]):
                taken.add(word)
                insort(best, (*rank, quotation))
                del best[CAP:]
    usages: Usages = defaultdict(list)
    for (key, _), best in sorted(kept.items()):
        usages[key] += [quotation for *_, quotation in best]
    return dict(usages)


def table_usages(file: Path, known: Collection[WordKey]) -> Usages:
    """The rows of a user's table. A word that heads no article takes the language that most words have."""
    languages = [language for language, _ in Counter(language for language, _ in sorted(known)).most_common()]
    usages = defaultdict(list)
    for row in read_dated_usages(file):
        keys = _normal_forms(row.word, languages or ["und"])
        key = next((key for key in keys if key in known), keys[0])
        usages[key].append(Quotation(row.usage.text, row.year, 0.0, row.id, word_span=row.usage.span))
    return dict(usages)


def own_examples(article: Article, division: Division) -> Iterator[Usage]:
    """What a division quotes, and its own sentences that use its word."""
    yield from (
        Usage(article.text[start:end]) for start, end in article.quotations if division.start <= start < division.end
    )
    wanted = _by_first_part([(article.language, division.word)])
    after_headword, last = division.start + len(article.headword), min(division.end, division.start + MAX_OWN_TEXT)
    for _, start, end in _occurrences(article, wanted, after_headword, last):
        if quotation := _quotation(article, start, end, None):
            yield Usage(quotation.text, quotation.word_span)


def _look_up(names: Sequence[str], known: Collection[WordKey]) -> set[WordKey]:
    """A word that heads no article is looked for in every language."""
    languages = sorted({language for language, _ in known})
    words = set()
    for name in names:
        keys = _normal_forms(name, languages)
        if not (heading := [key for key in keys if key in known]):
            log.warning("No article has the headword %s, so its usages alone must found its senses.", name)
        words.update(heading or keys)
    return words


def _normal_forms(name: str, languages: Sequence[str]) -> list[WordKey]:
    return [(language, read_heading(name, language).word) for language in languages]


def _by_first_part(words: Collection[WordKey]) -> Wanted:
    wanted: Wanted = defaultdict(list)
    for language, word in sorted(words):
        if len("".join(parts := LETTERS.findall(word.casefold()))) >= MIN_LETTERS:
            wanted[language, parts[0]].append((word, parts))
    return wanted


def _occurrences(article: Article, wanted: Wanted, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    tokens = list(LETTERS.finditer(article.text, start, end))
    readings = [_readings(token[0], article.language) for token in tokens]
    for place, forms in enumerate(readings):
        for form in forms:
            for word, parts in wanted.get((article.language, form), ()):
                following = readings[place : place + len(parts)]
                if len(following) == len(parts) and all(map(tuple.__contains__, following, parts)):
                    yield word, tokens[place].start(), tokens[place + len(parts) - 1].end()


@lru_cache(maxsize=1 << 19)
def _readings(token: str, language: str) -> tuple[str, ...]:
    """The token as printed, in modern spelling, and uninflected."""
    modern = modernise(token, language)
    return tuple(dict.fromkeys(form.casefold() for form in (token, modern, lemma_of(modern, language))))


def _quotation(article: Article, start: int, end: int, year: int | None) -> Quotation | None:
    """The sentence around a word, unless it is too short to show a sense, as a cross-reference is."""
    first, last = bounds(article.text, start, end, REACH)
    for stop in SENTENCE_END.finditer(article.text, first, last):
        if stop.end() <= start:
            first = stop.end() + article.text.startswith(" ", stop.end())
        elif stop.start() >= end:
            last = stop.end()
            break
    text = article.text[first:last].rstrip()
    if len(LETTERS.findall(text)) < MIN_WORDS:
        return None
    return Quotation(text, year, 0.0, article.id, article.edition, first, (start - first, end - first))
