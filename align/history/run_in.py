"""Articles that an edition has, although its files run them into an article before."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import itemgetter

from rapidfuzz.fuzz import partial_ratio

from ingest.articles.coverage import sort_key
from ingest.records import Article, Division

MAX_HOSTS = 4
"""So many articles before a headword's place in the alphabet are searched."""
COMPARED_CHARACTERS = 100
MIN_CHARACTERS = 40
"""A shorter text may be a formula."""
MIN_SIMILARITY = 85


class RunInFinder:
    def __init__(self, articles: Iterable[Article]) -> None:
        self._articles = articles

    def host(self, edition: str, article: Article, division: Division) -> Article | None:
        """Find the article of that edition in which this headword stands, followed by the start of this division."""
        start = article.text_of(division)[:COMPARED_CHARACTERS].lower()
        if len(start) < MIN_CHARACTERS or division.see:
            return None
        name = article.headword.lower().partition(" ")[0].rstrip(",")
        alphabet = self._alphabets[edition]
        place = bisect(alphabet, sort_key(article.headword), key=itemgetter(0))
        for _, host in alphabet[max(place - MAX_HOSTS, 0) : place]:
            _, *continuations = host.text[MIN_CHARACTERS:].lower().split(name or start)
            for continuation in continuations:
                window = (name + continuation)[: len(article.headword) + 2 * COMPARED_CHARACTERS]
                if len(window) >= len(start) and partial_ratio(start, window, score_cutoff=MIN_SIMILARITY):
                    return host
        return None

    @cached_property
    def _alphabets(self) -> dict[str, list[tuple[str, Article]]]:
        alphabets = defaultdict(list)
        for article in self._articles:
            alphabets[article.edition].append((sort_key(article.headword), article))
        for alphabet in alphabets.values():
            alphabet.sort(key=itemgetter(0))
        return alphabets
