"""Which stretches of the alphabet an edition's files hold, so that a missing volume is not read as history."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain, pairwise
from statistics import fmean

from ingest.records import Article, Edition
from ingest.text.folding import bare_letters
from ingest.text.speller import frequency_bands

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


def coverage(articles: Iterable[Article]) -> tuple[tuple[str, str], ...]:
    """Find the stretches that an edition's articles, in file order, fill: each as its first and last sort key."""
    articles = list(articles)
    in_file_order = [key for article in articles if (key := sort_key(article.headword))]
    keys = sorted(set(_without_strays(in_file_order)))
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
    key = sort_key(word)
    return any(first <= key <= last for first, last in edition.coverage)


def _without_strays(keys: list[str]) -> list[str]:
    """Drop strays, such as misread headwords and subentries, unless the files are not in alphabetical order at all."""
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    ranks = [rank_of[key] for key in keys]
    kept = []
    for place, rank in enumerate(ranks):
        around = ranks[max(0, place - NEIGHBOURS) : place + NEIGHBOURS + 1]
        if sum(abs(other - rank) <= NEAR for other in around) > 2:
            kept.append(keys[place])
    return kept if 2 * len(kept) > len(keys) else keys


def _gaps(keys: list[str], language: str) -> list[float]:
    """Measure each gap between keys as a share of today's words, since letters are not equally full."""
    bands = frequency_bands(language, "small") or frequency_bands("en", "small")
    words = sorted(map(bare_letters, filter(str.isalpha, chain.from_iterable(bands))))
    places = [bisect_left(words, key) / len(words) for key in keys]
    return [after - before for before, after in pairwise(places)]
