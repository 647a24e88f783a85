"""The pairs worth comparing. Their number grows linearly with the articles, however many editions there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rapidfuzz.fuzz import ratio

from align.counterparts.lexicon import Lexicon
from align.counterparts.passages import Passage, Proposal, is_stub
from align.counterparts.predecessors import Predecessors
from align.records import Kind
from ingest.languages import may_be_same_language
from ingest.records import Article, DivisionKey, Edition, in_time_order
from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key

NEAR = 75
"""How alike, in per cent, two headwords must be to be compared if each edition lacks the other's."""
NEAR_IF_CONTESTED = 85
MIN_STEM = 5
"""A word of so many letters is also compared with the longer words that begin with it."""
REPRINT_FROM = 90
"""How alike, in per cent, two openings must be for the search for earlier ones to end."""
REPRINT_CHARACTERS = 200
MAX_NAMESAKES = 50
"""Among more namesakes than this, only the very same opening counts as a reprint, since that is found by a hash."""


def propose(
    editions: Sequence[Edition], articles: Iterable[Article], kinds: Mapping[DivisionKey, Kind]
) -> list[Proposal]:
    """Find the pairs to compare. Proposals on one pair of editions stand together, in alphabetical order."""
    by_edition = defaultdict(list)
    for article in articles:
        by_edition[article.edition].append(article)
    editions = in_time_order(editions)
    proposals: list[Proposal] = []
    predecessors = {edition.language: Predecessors() for edition in editions}
    last_of_language = {edition.language: place for place, edition in enumerate(editions)}
    for place, edition in enumerate(editions):
        lexicon = Lexicon(place, by_edition[edition.id], kinds)
        proposals += _stubs(lexicon)
        if predecessors[edition.language]:
            proposals += _across(predecessors[edition.language], lexicon)
        for language, index in predecessors.items():
            if place < last_of_language[language] and may_be_same_language(language, edition.language):
                index.add(lexicon)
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


def _across(predecessors: Predecessors, later: Lexicon) -> Iterator[Proposal]:
    by_place = defaultdict(list)
    for word in sorted(later.passages):
        lexicons = predecessors.of(word, later.other_names[word], later.fingerprints.get(word, ()))
        for place, proposal in _trace(word, later, lexicons):
            by_place[place].append(proposal)
    for place in sorted(by_place, reverse=True):
        yield from by_place[place]


def _trace(word: str, later: Lexicon, lexicons: Iterable[Lexicon]) -> Iterator[tuple[int, Proposal]]:
    """Go back through the editions until each of the word's divisions has met the text that it reprints.

    Its concept reaches the editions before that through the text's own counterparts.
    """
    passages = later.passages[word]
    traced: frozenset[DivisionKey] = frozenset()
    for earlier in lexicons:
        reprinted: set[DivisionKey] = set()
        for other in _candidates(word, earlier, later):
            contested = word != other and _is_contested(word, other, earlier, later)
            yield earlier.place, Proposal(earlier.passages[other], passages, contested, traced)
            if word == other:
                reprinted.update(_reprints(earlier.passages[other], passages))
        traced |= reprinted
        if len(traced) == len(passages):
            return


def _candidates(word: str, earlier: Lexicon, later: Lexicon) -> list[str]:
    """List the earlier edition's words under which the later word's subjects may stand."""
    names = later.other_names[word]
    named = [*names, *map(earlier.word_of_name.get, [word, *names])]
    found = {other for other in (word, *named) if other in earlier.passages}
    found.update(filter(None, map(earlier.word_of_fingerprint.get, later.fingerprints.get(word, ()))))
    found.update(other for other in earlier.neighbours(word) if _are_near(word, other, earlier, later))
    if word in earlier.passages:
        # Where both editions have both words, each has its own counterpart.
        found = {other for other in found if other == word or other not in later.passages}
    return sorted(filter(None, found))


def _are_near(word: str, other: str, earlier: Lexicon, later: Lexicon) -> bool:
    if word in earlier.passages or other in later.passages:
        return bool(ratio(word, other, score_cutoff=NEAR_IF_CONTESTED))
    if word.startswith(other) or other.startswith(word):
        return min(len(word), len(other)) >= MIN_STEM or bool(ratio(word, other, score_cutoff=NEAR))
    return bool(ratio(word, other, score_cutoff=NEAR))


def _is_contested(word: str, other: str, earlier: Lexicon, later: Lexicon) -> bool:
    """Tell whether an edition has both words, or both set them apart from a third of the same sound."""
    if word in earlier.passages or other in later.passages:
        return True
    thirds = (third for third in earlier.neighbours(word) if third in later.passages)
    return any(phonetic_key(third) == phonetic_key(word) for third in thirds)


def _reprints(earlier: Sequence[Passage], later: Sequence[Passage]) -> Iterator[DivisionKey]:
    starts = {passage.division.opening[:REPRINT_CHARACTERS] for passage in earlier}
    inexact = starts if len(starts) <= MAX_NAMESAKES else ()
    for passage in later:
        start = passage.division.opening[:REPRINT_CHARACTERS]
        if start in starts or any(ratio(start, other, score_cutoff=REPRINT_FROM) for other in inexact):
            yield passage.division.key
