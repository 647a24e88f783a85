"""Editions as alphabets of articles, and which of them are consulted about another."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from rapidfuzz.fuzz import ratio

from ingest.articles.coverage import in_place, sort_key
from ingest.batching import sample_evenly
from ingest.languages import may_be_same_language
from ingest.records import Article, Edition
from ingest.text.folding import fold

MAX_WITNESSES = 3
"""An edition is compared with so many others, so that the cost grows with the editions and not with their pairs."""
NEARBY = 12
SAMPLE = 200
MIN_SHARE_COPIED = 0.05
COMPARED_CHARACTERS = 120
MIN_CHARACTERS = 40
"""A shorter text may be a formula, such as `See Botany Index`."""
MIN_PERCENT_SAME = 85


class Alphabet:
    """An edition's articles in the order of their sort keys."""

    def __init__(self, edition: Edition, articles: Sequence[Article]) -> None:
        self.edition = edition
        self.articles = articles

    @cached_property
    def by_key(self) -> dict[str, list[Article]]:
        """All its articles, the strays too."""
        found: dict[str, list[Article]] = {}
        for article in self.articles:
            found.setdefault(sort_key(article.headword), []).append(article)
        return found

    @cached_property
    def headwords(self) -> dict[str, str]:
        """The headword for each key that is in its place, in the order of the keys."""
        return dict(sorted((key, article.headword) for key, article in in_place(self.articles)))

    @cached_property
    def keys(self) -> list[str]:
        return list(self.headwords)

    @cached_property
    def places(self) -> dict[str, int]:
        """Each article's place in the file, by its id."""
        return {article.id: place for place, article in enumerate(self.articles)}

    def shares_wording_with(self, other: "Alphabet") -> bool:
        """Tell whether one may have copied from the other, by a sample of the headwords that both have."""
        sample = sample_evenly([key for key in self.by_key if key in other.by_key], SAMPLE)
        pairs = ((self.by_key[key][0], other.by_key[key][0]) for key in sample)
        copied = sum(begin_alike(*(wording(each.text, each.headword) for each in pair)) for pair in pairs)
        return copied >= int(MIN_SHARE_COPIED * len(sample))

    def near(self, key: str) -> list[str]:
        """List the keys around the place of this one."""
        place = bisect_left(self.keys, key)
        return self.keys[max(0, place - NEARBY) : place + NEARBY]


def witnesses_of(alphabet: Alphabet, alphabets: Sequence[Alphabet]) -> list[Alphabet]:
    """Choose the editions in the same language that are likeliest to print the same articles."""
    own = alphabet.edition

    def distance(other: Alphabet) -> tuple[bool, int, str]:
        return other.edition.series != own.series, abs((other.edition.year or 0) - (own.year or 0)), other.edition.id

    others = (each for each in alphabets if each is not alphabet)
    comparable = (each for each in others if may_be_same_language(each.edition.language, own.language))
    return sorted(comparable, key=distance)[:MAX_WITNESSES]


def wording(text: str, headword: str = "") -> str:
    """Fold the start of a text for comparison, without the headword if the text repeats that."""
    folded = fold(text[: len(headword) + 2 * COMPARED_CHARACTERS])
    return folded.removeprefix(f"{fold(headword)} ")[:COMPARED_CHARACTERS]


def begin_alike(one: str, other: str) -> bool:
    """Tell whether two wordings are the same but for misread letters, as far as the shorter goes."""
    length = min(len(one), len(other))
    return length >= MIN_CHARACTERS and ratio(one[:length], other[:length]) >= MIN_PERCENT_SAME
