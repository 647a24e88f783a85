"""Which stretches of the alphabet an edition's files hold, so that a missing volume is not read as history."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from statistics import fmean

from ingest.records import Article, Edition
from ingest.text.folding import bare_letters
from ingest.text.speller import frequency_bands

Stretches = tuple[tuple[str, str], ...]
"""Stretches of the alphabet in order, each as its first and last sort key."""

AFTER_WORD = re.compile(r"(?:,| [(/\[]).*")
NEIGHBOURS = 3
NEAR = 25
"""An article is in place if two of its neighbours in the file are within this many places of it in the alphabet."""
MIN_MISSING = 80
"""A gap is a hole in the files if, at the edition's usual density, this many articles would stand in it..."""
MIN_HOLE = 0.025
"""... and if it is at least this share of the alphabet."""
MIN_STRETCH = 10


def sort_key(word: str) -> str:
    """Tell where a word stands in the alphabet. Forenames and qualifiers do not count."""
    return bare_letters(AFTER_WORD.sub("", word))


def coverage(articles: Iterable[Article]) -> Stretches:
    """Find the stretches that an edition's articles, in file order, fill: each as its first and last sort key."""
    articles = list(articles)
    keys = sorted({key for key, _ in in_place(articles)})
    if len(keys) < 2 * MIN_STRETCH:
        return ((keys[0], keys[-1]),) if keys else ()
    gaps = _gaps(keys, articles[0].language)
    # The widest tenth of the gaps is left out of the usual one, since the holes are among them.
    usual = fmean(sorted(gaps)[: len(gaps) * 9 // 10])
    starts = [place for place, gap in enumerate(gaps, 1) if gap > max(MIN_HOLE, MIN_MISSING * usual)]
    stretches = [keys[start:end] for start, end in pairwise([0, *starts, len(keys)])]
    enough = min(MIN_STRETCH, max(map(len, stretches)))
    return tuple((stretch[0], stretch[-1]) for stretch in stretches if len(stretch) >= enough)


def covers(edition: Edition, word: str) -> bool:
    """Tell whether the edition's files hold the place where an article on the word would stand."""
    return holds(edition.coverage, sort_key(word))


def holds(stretches: Stretches, key: str) -> bool:
    place = bisect_right(stretches, key, key=lambda stretch: stretch[0])
    return place > 0 and key <= stretches[place - 1][1]


def in_place(articles: Sequence[Article]) -> list[tuple[str, Article]]:
    """List the articles that are no strays, in file order, each with its sort key."""
    keyed = [(key, article) for article in articles if (key := sort_key(article.headword))]
    strays = find_strays([key for key, _ in keyed])
    return [each for place, each in enumerate(keyed) if place not in strays]


def find_strays(keys: Sequence[str]) -> set[int]:
    """Find the places of misread headwords, subentries and the like. Files in no alphabetical order have none."""
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    ranks = [rank_of[key] for key in keys]
    strays = set()
    for place, rank in enumerate(ranks):
        if 0 < place < len(ranks) - 1 and rank - NEAR <= ranks[place - 1] <= rank <= ranks[place + 1] <= rank + NEAR:
            continue
        around = ranks[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1]
        if sum(abs(other - rank) <= NEAR for other in around) <= 2:
            strays.add(place)
    return strays if 2 * len(strays) < len(keys) else set()


def _gaps(keys: list[str], language: str) -> list[float]:
    """Measure each gap between keys as a share of today's words, since letters are not equally full."""
    words = _modern_words(language)
    places = [bisect_left(words, key) / len(words) for key in keys]
    return [after - before for before, after in pairwise(places)]


@cache
def _modern_words(language: str) -> list[str]:
    bands = frequency_bands(language, "small") or frequency_bands("en", "small")
    return sorted(map(bare_letters, filter(str.isalpha, chain.from_iterable(bands))))
