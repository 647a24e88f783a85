"""Signs that a work was misread, so that an unknown dialect is noticed before it is built."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from ingest.articles.coverage import covers
from ingest.records import Article, Edition
from ingest.tei.addresses import URL
from ingest.tei.headings import order_key
from ingest.tei.skipped import Skipped
from kg.terminal.text import shorten

LONGEST_HEADWORD = 100
FEW = 10
"""A share of fewer things than this shows nothing."""
MOST = 0.8
MAX_LOST_SHARE = 0.1
MAX_ON_ONE_PAGE = 200
MIN_SWALLOWED = 3
MIN_GIANT, GIANT_TO_USUAL = 5_000, 50
"""An article with most of a work's text is doubted from this length, and from this multiple of the usual one."""
EXAMPLES = 3
OPENING_WORDS = re.compile(r"^\W{0,2}([^\W\d][\w'’-]{2,}+(?: [^\W\d][\w'’-]++){0,2}), ", re.MULTILINE)


def doubts(edition: Edition, articles: Sequence[Article], skipped: Sequence[Skipped]) -> Iterator[str]:
    """Say what looks wrong, with examples and the likely cause. The edition must have its coverage."""
    yield from _doubtful_headwords(articles)
    yield from _swallowing_articles(articles)
    yield from _doubtful_texts(articles, skipped)
    yield from _failing_references(edition, articles)
    yield from _stuck_page(articles)


def _doubtful_headwords(articles: Sequence[Article]) -> Iterator[str]:
    if long := [article.headword for article in articles if len(article.headword) > LONGEST_HEADWORD]:
        yield f"very long headwords, which may be text: {_examples(long)}"
    if wordless := _most(articles, [each.headword for each in articles if not any(map(str.isalpha, each.headword))]):
        yield f"most headwords have no letters, and may be numbers or ids: {_examples(wordless)}"
    ((commonest, count),) = Counter(article.headword for article in articles).most_common(1)
    if commonest and count >= max(FEW, len(articles) / 3):
        yield f"{count:,} articles have the headword “{shorten(commonest, 40)}”, which may be a section's heading"


def _swallowing_articles(articles: Sequence[Article]) -> Iterator[str]:
    following = [*(article.headword for article in articles[1:]), ""]
    swallowed = {
        article.id: f"{article.headword} (with {', '.join(inside[:2])} …)"
        for article, next_headword in zip(articles, following, strict=True)
        if (inside := _headwords_inside(article, next_headword))
    }
    if swallowed:
        yield f"articles that seem to have swallowed others: {_examples(list(swallowed.values()), 70)}"
    lengths = [len(article.text) for article in articles]
    longest = max(articles, key=lambda article: len(article.text))
    is_giant = len(longest.text) > max(MIN_GIANT, GIANT_TO_USUAL * median(lengths), sum(lengths) / 2)
    if is_giant and longest.id not in swallowed:
        yield f"“{shorten(longest.headword, 40)}” holds most of the work's text, and may have swallowed other articles"


def _headwords_inside(article: Article, next_headword: str) -> list[str]:
    """List the openings of paragraphs, if they run through the alphabet from this headword to the next."""
    paragraphs = article.text.count("\n")
    if paragraphs < MIN_SWALLOWED:
        return []
    own, following = order_key(article.headword.partition(",")[0]), order_key(next_headword)
    # Subdivisions repeat the headword.
    keyed = [(order_key(words), words) for words in OPENING_WORDS.findall(article.text) if words[0].isupper()]
    others = {key: words for key, words in keyed if not key.startswith(own)}
    between = [key for key in others if own < key and (key < following or following < own)]
    rising = sum(before < after for before, after in pairwise(between))
    is_run = len(between) >= max(MIN_SWALLOWED, len(others) / 2) and rising >= MOST * (len(between) - 1)
    return [others[key] for key in between] if is_run else []


def _doubtful_texts(articles: Sequence[Article], skipped: Sequence[Skipped]) -> Iterator[str]:
    if empty := _most(articles, [each.headword for each in articles if each.text in ("", each.headword)]):
        yield f"most articles have no text: {_examples(empty)}"
    if addressed := _most(articles, [article.text for article in articles if URL.search(article.text, 0, 40)]):
        yield f"most texts open with an address, which may be metadata: {_examples(addressed)}"
    read = sum(len(article.text) for article in articles)
    lost = sum(each.characters for each in skipped if each.is_loss)
    if lost > MAX_LOST_SHARE * (read + lost):
        yield f"{lost / (read + lost):.0%} of the body's text is in no article"


def _failing_references(edition: Edition, articles: Sequence[Article]) -> Iterator[str]:
    """Count only references to words that the files should hold, unless all fail: an excerpt lacks most targets."""
    if len({article.language for article in articles}) > 1:
        # References among several languages give translations and etymons.
        return
    references = [each for article in articles for each in article.references if not each.within]
    within_reach = [each for each in references if each.target or covers(edition, each.label)]
    counted = within_reach if any(reference.target for reference in references) else references
    if dead := _most(counted, [reference.label for reference in counted if not reference.target]):
        cause = "either the files are a selection, or references or headwords are misread"
        yield f"nearly all references lead nowhere; {cause}: {_examples(dead)}"


def _stuck_page(articles: Sequence[Article]) -> Iterator[str]:
    places = Counter((article.volume, article.page) for article in articles if article.page)
    for (_, page), count in places.most_common(1):
        if count > MAX_ON_ONE_PAGE:
            yield f"{count:,} articles are cited by page {page}, so later page breaks may be missing"


def _most(whole: Sequence[object], part: list[str]) -> list[str]:
    """Return the part if it is nearly the whole, and else nothing."""
    return part if len(part) >= max(FEW, MOST * len(whole)) else []


def _examples(texts: list[str], length: int = 40) -> str:
    more = f" and {len(texts) - EXAMPLES:,} more" if len(texts) > EXAMPLES else ""
    return ", ".join(f"“{shorten(text, length)}”" for text in texts[:EXAMPLES]) + more
