"""Entries that are no articles: pieces of a treatise under its running head, captions and tables."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ingest.articles.coverage import find_strays, sort_key
from ingest.articles.openings import Opening, opening_at
from ingest.batching import sample_evenly
from ingest.languages import pattern
from ingest.records import Article

SAMPLE = 200
MIN_SHARE_WITH_OPENING = 0.75
"""The lack of an opening tells something only in a work whose articles mostly have one that the rules know."""
MIN_TREATISE_PIECE = 200
BEGINNING = 300
CAPTION = r"\W*(?:\w+\.\s)?(?i:@part_label)\.? (?:\d+|[IVXLC]+)\b"
TABLE_RULE = re.compile(r"(?:\| [^|]*){4}")
DEFINITION = (
    r"(?:[^\s,]+ ){0,3}?(?:[^\s,]+[,.] )?"
    r"(?:(?<!\w )(?:(?!@capital)@definite|@means|@or|@same_as|@subject_opener) "
    r"|(?:@indefinite|@one @of|@see|@subject)(?!\w))|[(\[]"
)
"""A definition may begin after a few words that complete the headword: `Leonard, one of`."""
GOES_ON_FROM_HEADWORD = r"(?!(?:@relative|@continues)\b|\w[, ])[^\W\dA-ZÀ-Þ]"
SENTENCE_AS_HEADWORD = r"(?i:(?:@sentence_opener|@relative|@part_label) \S+ .*|\S+ .* @function_word)$"


def mark_scraps(articles: Sequence[Article], in_damaged_edition: bool) -> tuple[list[Article], int]:
    """Give the form `fragment` to the scraps among an edition's articles, which are in file order, and count them.

    A scrap is out of its place in the alphabet or repeats the headword before it, and does not open as articles do.
    """
    keys = [sort_key(article.headword) for article in articles]
    strays = find_strays(keys)
    sample = sample_evenly(articles, SAMPLE)
    enough = MIN_SHARE_WITH_OPENING * len(sample)
    mostly_defines = sum(map(_defines, sample)) >= enough
    has_running_heads = in_damaged_edition and sum(map(_opens_as_article, sample)) >= enough
    marked, count = list(articles), 0
    for place, article in enumerate(articles):
        is_stray, is_repeated = place in strays, place > 0 and keys[place] == keys[place - 1]
        if not (is_stray or is_repeated) or article.form == "stub" or article.host:
            continue
        if (
            _is_caption_or_table(article)
            or (is_stray and mostly_defines and (_has_sentence_as_headword(article) or not _defines(article)))
            or (has_running_heads and len(article.text) >= MIN_TREATISE_PIECE and not _opens_as_article(article))
        ):
            marked[place] = replace(article, form="fragment")
            count += 1
    return marked, count


def _is_caption_or_table(article: Article) -> bool:
    return bool(pattern(CAPTION, article.language).match(article.text) or TABLE_RULE.search(article.text, 0, BEGINNING))


def _has_sentence_as_headword(article: Article) -> bool:
    return bool(pattern(SENTENCE_AS_HEADWORD, article.language).match(article.headword))


def _repeats_headword(article: Article) -> bool:
    first_word = article.headword.partition(" ")[0].rstrip(",.").lower()
    return first_word in article.text[: len(first_word) + 8].lower()


def _defines(article: Article) -> bool:
    beginning, language = article.text[:BEGINNING], article.language
    if _repeats_headword(article) or pattern(DEFINITION, language).match(beginning):
        return True
    return opening_at(f", {beginning}", 0, language) == Opening.FIRM


def _opens_as_article(article: Article) -> bool:
    goes_on = pattern(GOES_ON_FROM_HEADWORD, article.language).match(article.text)
    return bool(goes_on) or _defines(article)
