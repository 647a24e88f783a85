"""The pairs worth comparing. Their number grows linearly with the articles, however many editions there are."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from rapidfuzz.fuzz import ratio

from align.counterparts.passages import Passage, Proposal, is_stub
from align.records import Kind
from ingest.languages import may_be_same_language
from ingest.records import Article, DivisionKey, Edition, in_time_order
from ingest.text.folding import words
from ingest.text.spelling import name_key

Clue = TypeVar("Clue")

PREDECESSORS = 5
"""A word is compared with this many earlier editions at most; concepts reach the others through them."""
NEAR = 75
"""How alike, in per cent, two headwords must be to be compared if each edition lacks the other's."""
NEAR_IF_CONTESTED = 85
FINGERPRINT = 8
"""So many words in a row, among an opening's first characters, give a reprint away."""
FINGERPRINT_CHARACTERS = 160


class Lexicon:
    """An edition's divisions under their words' keys, and the ways to find a word without knowing its spelling."""

    def __init__(self, edition: Edition, articles: Iterable[Article], kinds: Mapping[DivisionKey, Kind]) -> None:
        self.language = edition.language
        self.passages: dict[str, tuple[Passage, ...]] = {}
        for article in articles:
            for division in article.divisions:
                passage = Passage(division, article.language, article.text_of(division), kinds[division.key])
                word = name_key(division.word, article.language)
                self.passages[word] = (*self.passages.get(word, ()), passage)

    @cached_property
    def other_names(self) -> dict[str, set[str]]:
        """Map each word to the further names that its divisions give."""
        return {word: set().union(*map(_name_keys, passages)) - {word} for word, passages in self.passages.items()}

    @cached_property
    def word_of_name(self) -> dict[str, str]:
        """Map each further name to the word that it belongs to, if only one does."""
        return _unique((name, word) for word, names in self.other_names.items() for name in names)

    @cached_property
    def fingerprints(self) -> dict[int, str]:
        """Map the runs of words that open only one article to its word."""
        return _unique(
            (hash(tuple(run)), word)
            for word, passages in self.passages.items()
            for passage in passages
            for opening in [words(passage.division.opening[:FINGERPRINT_CHARACTERS])]
            for run in (opening[:FINGERPRINT], opening[FINGERPRINT : 2 * FINGERPRINT])
            if len(run) == FINGERPRINT
        )

    @cached_property
    def _sorted_words(self) -> tuple[list[str], list[str]]:
        return sorted(self.passages), sorted(word[::-1] for word in self.passages)

    def neighbours(self, word: str) -> list[str]:
        """List the words that sort next to it when read from the front, and from the back."""
        forwards, backwards = self._sorted_words
        front, back = bisect(forwards, word), bisect(backwards, word[::-1])
        behind = [other[::-1] for other in backwards[max(back - 2, 0) : back + 1]]
        return forwards[max(front - 3, 0) : front + 3] + behind


def propose(
    editions: Sequence[Edition], articles: Iterable[Article], kinds: Mapping[DivisionKey, Kind]
) -> list[Proposal]:
    """Find the pairs to compare. Proposals on one pair of editions stand together, in alphabetical order."""
    by_edition = defaultdict(list)
    for article in articles:
        by_edition[article.edition].append(article)
    lexicons = [Lexicon(edition, by_edition[edition.id], kinds) for edition in in_time_order(editions)]
    proposals: list[Proposal] = []
    for number, later in enumerate(lexicons):
        proposals += _stubs(later)
        found: Counter[str] = Counter()
        searched: Counter[str] = Counter()
        for earlier in reversed(lexicons[:number]):
            if may_be_same_language(earlier.language, later.language):
                proposals += _across(earlier, later, found, searched)
    return proposals


def _stubs(lexicon: Lexicon) -> Iterator[Proposal]:
    for word, passages in lexicon.passages.items():
        for passage in passages:
            division = passage.division
            if len(division.see) == 1:
                referred = lexicon.passages.get(name_key(division.see[0], passage.language), ())
                if targets := tuple(target for target in referred if target.division.word != division.word):
                    yield Proposal(targets, (passage,))
            for synonym in dict.fromkeys(name_key(name, passage.language) for name in division.synonyms):
                for other in lexicon.passages.get(synonym, ()) if synonym != word else ():
                    if not other.division.see and is_stub(other.division) and division.word in other.division.opening:
                        yield Proposal((passage,), (other,))


def _across(earlier: Lexicon, later: Lexicon, found: Counter[str], searched: Counter[str]) -> Iterator[Proposal]:
    """`found` counts the editions that had each later word, and `searched` those that had words which begin like it."""
    shared = earlier.passages.keys() & later.passages.keys()
    pairs = {(word, word) for word in shared if found[word] < PREDECESSORS}
    found.update(shared)
    for word in later.passages:
        if searched[word] < PREDECESSORS:
            neighbours = earlier.neighbours(word)
            searched[word] += any(other[:2] == word[:2] for other in neighbours)
            names = later.other_names[word]
            named = [*names, *map(earlier.word_of_name.get, [word, *names])]
            pairs.update((word, other) for other in named if other in earlier.passages)
            pairs.update((word, other) for other in _near(word, neighbours, earlier, later))
    reprinted = later.fingerprints.keys() & earlier.fingerprints
    pairs.update((later.fingerprints[run], earlier.fingerprints[run]) for run in reprinted)
    for word, other in sorted(pairs):
        # Where both editions have both words, each has its own counterpart.
        if word == other or not (word in shared and other in shared):
            contested = word != other and (word in shared or other in shared)
            yield Proposal(earlier.passages[other], later.passages[word], contested)


def _near(word: str, neighbours: Iterable[str], earlier: Lexicon, later: Lexicon) -> Iterator[str]:
    for other in neighbours:
        contested = word in earlier.passages or other in later.passages
        if other != word and ratio(word, other, score_cutoff=NEAR_IF_CONTESTED if contested else NEAR):
            yield other


def _name_keys(passage: Passage) -> set[str]:
    return {name_key(name, passage.language) for name in passage.division.names + passage.division.synonyms}


def _unique(pairs: Iterable[tuple[Clue, str]]) -> dict[Clue, str]:
    owners: dict[Clue, str] = {}
    for clue, word in pairs:
        owners[clue] = word if owners.get(clue, word) == word else ""
    return {clue: word for clue, word in owners.items() if word}
