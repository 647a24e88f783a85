"""Articles that an edition has, although its files run them into the article before."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter

from rapidfuzz.fuzz import partial_ratio

from ingest.coverage import sort_key
from ingest.records import Article, Division

HOSTS = 4
"""How many articles before a headword's place in the alphabet are searched."""
START = 100
MIN_START = 40
"""A shorter text may be a formula."""
ALIKE = 85


class RunIns:
    def __init__(self, articles: Iterable[Article]) -> None:
        self._articles = articles

    def has(self, edition: str, article: Article, division: Division) -> bool:
        """Whether the edition has the headword, followed by the start of the division's text, inside a neighbour."""
        start = article.text[division.start : min(division.end, division.start + START)].lower()
        if len(start) < MIN_START or division.see:
            return False
        name, alphabet = article.headword.lower().partition(" ")[0].rstrip(","), self._alphabets[edition]
        place = bisect(alphabet, sort_key(article.headword), key=itemgetter(0))
        for _, host in alphabet[max(place - HOSTS, 0) : place]:
            for after in host.text[MIN_START:].lower().split(name or start)[1:]:
                window = (name + after)[: len(article.headword) + 2 * START]
                if len(window) >= len(start) and partial_ratio(start, window, score_cutoff=ALIKE):
                    return True
        return False

    @cached_property
    def _alphabets(self) -> dict[str, list[tuple[str, Article]]]:
        alphabets = defaultdict(list)
        for article in self._articles:
            alphabets[article.edition].append((sort_key(article.headword), article))
        for alphabet in alphabets.values():
            alphabet.sort(key=itemgetter(0))
        return alphabets
