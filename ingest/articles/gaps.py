"""What one edition's files show of their own gaps: holes in the alphabet, and jumps in the page numbers."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ingest.articles.coverage import coverage, in_place, sort_key
from ingest.records import Article, Edition, Gap
from ingest.text.numerals import plain_number

MAX_SPINE_LETTERS = 3
"""A declared end as short as `C` or `Ame` stands for every word that begins so, as on the spine of a volume."""
LAST_LETTERS = "zz"
MIN_PAGES = 5
"""With fewer numbered pages, it is not known how much text a page holds."""
PAGES_OF_SLACK = 2
"""An article may begin at the foot of one page, and a plate or an empty page may follow it."""
TEXT_OF_SLACK = 1.5
"""Pages with figures hold less text, so an article may fill so many times the pages that its length suggests."""
MAX_KEYS_INSIDE = 2
"""If more of the edition's headwords fall between two neighbours in the file, the pages are only out of order."""


def with_coverage(edition: Edition, articles: Sequence[Article]) -> Edition:
    """Give an edition its stretches and gaps. A coverage that it has already was declared as headwords, and holds."""
    if edition.coverage:
        return _as_declared(edition)
    stretches = coverage(articles)
    placed = in_place(articles)
    headword_of = {key: article.headword for key, article in placed}
    holes = (
        Gap(headword_of[last], headword_of[first], "the files have next to no articles in this part of the alphabet")
        for (_, last), (first, _) in pairwise(stretches)
    )
    return without_gaps(replace(edition, coverage=stretches, gaps=tuple(holes)), _in_numbering(articles, placed))


def without_gaps(edition: Edition, gaps: Iterable[Gap]) -> Edition:
    """Cut gaps out of an edition's coverage, and list them. One that lies in a known gap adds nothing."""
    stretches, listed = list(edition.coverage), list(edition.gaps)
    for gap in gaps:
        after, before = sort_key(gap.after), sort_key(gap.before)
        start = bisect_right(stretches, after, key=lambda stretch: stretch[1])
        end = bisect_left(stretches, before, key=lambda stretch: stretch[0])
        if after < before and start < end:
            left, right = (stretches[start][0], after), (before, stretches[end - 1][1])
            stretches[start:end] = [(first, last) for first, last in (left, right) if first <= last]
            listed.append(gap)
    listed.sort(key=lambda gap: sort_key(gap.after))
    return replace(edition, coverage=tuple(stretches), gaps=tuple(listed))


def _as_declared(edition: Edition) -> Edition:
    stretches: list[tuple[str, str]] = []
    gaps, last_typed = [], ""
    for first, last in sorted(edition.coverage, key=lambda ends: sort_key(ends[0])):
        start, end = sort_key(first), sort_key(last)
        end += LAST_LETTERS if len(end) <= MAX_SPINE_LETTERS else ""
        if stretches and start <= stretches[-1][1]:
            start, earlier_end = stretches.pop()
            if end < earlier_end:
                end, last = earlier_end, last_typed
        elif stretches:
            gaps.append(Gap(last_typed, first, "the manifest leaves it out of the coverage"))
        stretches.append((start, end))
        last_typed = last
    return replace(edition, coverage=tuple(stretches), gaps=tuple(gaps))


def _in_numbering(articles: Sequence[Article], placed: Sequence[tuple[str, Article]]) -> Iterator[Gap]:
    """Find the headwords between which volumes or pages are missing."""
    reason_before = dict(_jumps(articles))
    if not reason_before:
        return
    keys = sorted(key for key, _ in placed)
    for (key, article), (next_key, following) in pairwise(placed):
        keys_inside = bisect_left(keys, next_key) - bisect_right(keys, key)
        if following.id in reason_before and keys_inside <= MAX_KEYS_INSIDE:
            yield Gap(article.headword, following.headword, reason_before[following.id])


def _jumps(articles: Sequence[Article]) -> Iterator[tuple[str, str]]:
    """Yield the id of each entry whose volume or page is too far beyond that of the one before, and say so."""
    lengths: Counter[str] = Counter()
    for article in articles:
        lengths[article.host or article.id] += len(article.text)
    entries = [article for article in articles if not article.host and (article.volume or article.page)]
    page_length = _page_length(entries)
    volumes = {plain_number(entry.volume) for entry in entries}
    for entry, following in pairwise(entries):
        volume, next_volume = plain_number(entry.volume), plain_number(following.volume)
        page, next_page = plain_number(entry.page), plain_number(following.page)
        if volume and next_volume and next_volume > volume + 1 and volume + 1 not in volumes:
            yield following.id, f"volume {next_volume} follows volume {volume}"
        elif entry.volume == following.volume and page and next_page and page_length:
            filled = TEXT_OF_SLACK * lengths[entry.id] / page_length
            if next_page - page > PAGES_OF_SLACK + round(filled):
                yield following.id, f"page {next_page} follows page {page}"


def _page_length(articles: Iterable[Article]) -> float | None:
    """Estimate how many characters a page holds."""
    lengths: Counter[tuple[str | None, str]] = Counter()
    for article in articles:
        if article.page:
            lengths[article.volume, article.page] += len(article.text)
    return median(lengths.values()) if len(lengths) >= MIN_PAGES else None
