"""Misread headwords, as another edition shows by printing the same text under the right one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from align.recovery.witnesses import Alphabet, begin_alike, wording
from ingest.articles.coverage import sort_key
from ingest.articles.headwords import read_heading
from ingest.records import Article
from ingest.text.folding import fold

MIN_PERCENT_SAME_HEADWORD = 55
MIN_LEAD = 2
"""The other edition's headword needs so many points more than the printed one. A mere respelling has no lead."""


def find_misreadings(own: Alphabet, witnesses: Sequence[Alphabet]) -> Iterator[tuple[str, str]]:
    """Yield the id of each article whose headword is misread, with the right headword."""
    seen = set()
    for witness in filter(own.shares_wording_with, witnesses):
        for other, article in _same_texts(own, witness):
            lead = _support(other, article, own, witnesses) - _support(article, other, witness, [own, *witnesses])
            if article.id not in seen and lead >= MIN_LEAD:
                seen.add(article.id)
                yield article.id, other.headword


def mended(article: Article, headword: str) -> Article:
    """File an article under the right headword. The printed one stays as the file has it."""
    wrong, right = read_heading(article.headword, article.language), read_heading(headword, article.language)
    divisions = (
        replace(division, word=right.word, names=tuple(name.replace(wrong.head, right.head) for name in division.names))
        if division.word == wrong.word
        else division
        for division in article.divisions
    )
    return replace(article, divisions=tuple(divisions))


def _same_texts(own: Alphabet, witness: Alphabet) -> Iterator[tuple[Article, Article]]:
    """Pair each article whose headword the edition lacks with one that has its text under a like headword."""
    for key in witness.keys:
        if key in own.by_key:
            continue
        other = witness.by_key[key][0]
        alike = [near for near in own.near(key) if _may_be_misread(near, key)]
        printed = wording(other.text, other.headword) if alike else ""
        for near in alike:
            for article in own.by_key[near]:
                found = wording(article.text, article.headword)
                if begin_alike(found, printed) and not _is_printed(found, witness.by_key.get(near, [])):
                    yield other, article


def _may_be_misread(key: str, other: str) -> bool:
    """Tell whether two keys are alike. One that only begins the other is cut at another place, and not misread."""
    return ratio(key, other) >= MIN_PERCENT_SAME_HEADWORD and not (key.startswith(other) or other.startswith(key))


def _is_printed(found: str, articles: Sequence[Article]) -> bool:
    return any(begin_alike(found, wording(article.text, article.headword)) for article in articles)


def _support(article: Article, rival: Article, rivals_edition: Alphabet, editions: Sequence[Alphabet]) -> int:
    """Give points for the signs that this article's headword is right, and the rival's wrong."""
    key, rival_key = sort_key(article.headword), sort_key(rival.headword)
    (home,) = (each for each in editions if each.edition.id == article.edition)
    third_parties = [each for each in editions if each is not home and each is not rivals_edition]
    # Of several namesakes, either edition may have misread one.
    rival_word_is_taken = rival_key in home.by_key and len(rivals_edition.by_key[rival_key]) == 1
    rivals_text_names_it = f" {fold(article.headword)} " in f" {fold(rival.text)} "
    others_have_it = any(key in each.by_key for each in third_parties)
    return (
        2 * rival_word_is_taken + 2 * rivals_text_names_it + others_have_it + _fits_better(key, rival, rivals_edition)
    )


def _fits_better(key: str, rival: Article, alphabet: Alphabet) -> bool:
    """Tell whether the key belongs between the rival's neighbours in the file, where the rival's own does not."""
    place = alphabet.places[rival.id]
    if not 0 < place < len(alphabet.articles) - 1:
        return False
    before, after = (sort_key(alphabet.articles[place + step].headword) for step in (-1, 1))
    return before <= key <= after and not before <= sort_key(rival.headword) <= after
