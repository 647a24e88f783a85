"""Looks in an edition for what would refute the claim that it lacks a thing: its wording, its names, or a rival."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache

from rapidfuzz.fuzz import ratio

from align.history.batches import BatchMap
from align.history.word_streams import Mentions, Vocabulary, WordStream
from align.history.wording import Overlap, WordingIndex
from align.records import Concept
from ingest.articles.coverage import sort_key
from ingest.languages import may_be_same_language
from ingest.records import Article, Division, DivisionKey, Edition
from ingest.statements.facts import lives_differ
from ingest.text.folding import bare_letters, words
from ingest.text.speller import zipf_frequencies

SAME_WORDING = ((8.0, 0.0), (5.0, 0.25), (3.0, 0.55))
"""Two divisions have the same wording if their overlap reaches the weight and the share of one of these pairs."""
MIN_WEIGHT_IF_NAMED, MIN_SHARE_IF_NAMED = 2.0, 0.25
"""Less will do where the other article has the headword too."""
NEIGHBOURS = 3
"""A misread headword is sought among so many words on either side of its place in the alphabet."""
MIN_MISREAD_SIMILARITY = 80
MAX_RIVALS = 8
SHARED_STEMS = (2, 0.2)
"""Two openings under one word may be about one thing if they share so many stems, and so much of the shorter's."""
SHARED_STEMS_IF_MATCHED = (3, 0.4)
"""It takes more where the other one has a counterpart already."""
MAX_POINTER_CHARACTERS = 90
DEFINITION_CHARACTERS = 160
MIN_STEM_LETTERS, STEM_LETTERS = 4, 5
COMMON_FROM = 5.3
"""A word with a higher Zipf frequency occurs more than once in 5,000 today, and says little."""

INNER_HEADWORD = re.compile(r"(?:\n|\. (?=[^\W\d_a-z]{3}))([^\W\d_a-z][\w-]*(?: [\w-]+){0,2}),")
"""This matches a name that opens a paragraph, or that opens a sentence in capitals."""


class Traces:
    """Searches the editions for the concepts that they may lack. `article_of` and `editions` are in time order."""

    def __init__(
        self,
        editions: Sequence[Edition],
        article_of: Mapping[DivisionKey, Article],
        concepts: Sequence[Concept],
        kept_apart: Collection[frozenset[DivisionKey]] = (),
        map_batches: BatchMap = map,
    ) -> None:
        """`kept_apart` has the pairs that a person has told apart. Neither is a trace of the other."""
        self.editions = editions
        self.article_of = article_of
        self._map_batches = map_batches
        self._concepts = concepts
        self._kept_apart = kept_apart
        self._rank = {edition.id: rank for rank, edition in enumerate(editions)}
        self._vocabulary = Vocabulary()
        self._streams: dict[str, WordStream] = {}

    def wording(self, keys: Iterable[DivisionKey], edition: str) -> DivisionKey | None:
        """Find the division of the edition that prints the words of one of these."""
        found = self._wordings[edition]
        return next((found[key] for key in keys if key in found), None)

    def mentions(self, names: Collection[str], edition: str) -> dict[str, Mentions]:
        return self._stream(edition).mentions(names) if names else {}

    def divisions_with(self, names: Collection[str], edition: str) -> dict[str, list[DivisionKey]]:
        return self._stream(edition).divisions_with(names) if names else {}

    def homonyms(self, word: str, edition: str) -> Sequence[Division]:
        return self._lexicons[edition].divisions.get(word, ())

    def is_named(self, division: Division, edition: str) -> bool:
        """Tell whether the edition has the name as a synonym, as a headword inside an article, or in a reference."""
        return _name_key(division) in self._lexicons[edition].names or bool(self.referrer(division, edition))

    def referrer(self, division: Division, edition: str) -> str | None:
        """Find an article that sends the reader to this headword in vain. The printed work then probably had it."""
        referrers = self._lexicons[edition].referrers
        return referrers.get(_name_key(division)) if referrers else None

    def misread(self, division: Division, edition: str) -> Division | None:
        """Find a division under nearly the same headword, or a synonym, with no counterpart in this one's edition."""
        for word in (*self._lexicons[edition].near(division.word), *division.synonyms):
            for rival in self.homonyms(word, edition)[:MAX_RIVALS]:
                if not self._is_matched(rival, division.key.edition) and self.may_be_same(division, rival):
                    return rival
        return None

    def may_be_same(self, division: Division, rival: Division) -> bool:
        """Tell whether a division of another edition may be this one, rewritten and not recognised."""
        if self._are_apart(division.key, rival.key) or lives_differ(division.facts, rival.facts):
            return False
        is_matched = self._is_matched(rival, division.key.edition)
        if self.is_scrap(rival.key) or (not is_matched and (self._only_points(division) or self._only_points(rival))):
            return True
        language = self.article_of[division.key].language
        if not is_matched and _stems(division.qualifier, "", language) & _stems(rival.qualifier, "", language):
            return True
        own, other = (_stems(each.opening[:DEFINITION_CHARACTERS], each.word, language) for each in (division, rival))
        fewest, share = SHARED_STEMS_IF_MATCHED if is_matched else SHARED_STEMS
        is_bare_stub = bool(division.see) and not division.qualifier
        return is_bare_stub or len(own & other) >= max(fewest, share * min(len(own), len(other)))

    def position(self, key: DivisionKey) -> int:
        """Tell where a division stands among all, in the order of time and print."""
        return self._positions[key]

    def editions_with(self, key: DivisionKey) -> Collection[str]:
        """List the editions that have the division's concept."""
        return self._editions_of[key]

    def is_scrap(self, key: DivisionKey) -> bool:
        return self.article_of[key].form == "fragment"

    def _is_matched(self, division: Division, edition: str) -> bool:
        return edition in self.editions_with(division.key)

    def _only_points(self, division: Division) -> bool:
        """A few words and a reference say too little to be told from anything."""
        is_short = division.end - division.start <= MAX_POINTER_CHARACTERS
        return bool(division.see or (is_short and self.article_of[division.key].references))

    def _are_apart(self, one: DivisionKey, other: DivisionKey) -> bool:
        return bool(self._kept_apart) and frozenset((one, other)) in self._kept_apart

    @cached_property
    def _wordings(self) -> dict[str, dict[DivisionKey, DivisionKey]]:
        """Search all editions at once, so that their indexes, which are large, are needed no longer."""
        index_of = cache(lambda edition: WordingIndex(self._stream(edition)))
        wordings: dict[str, dict[DivisionKey, DivisionKey]] = {edition.id: {} for edition in self.editions}
        for edition, found in wordings.items():
            for source, sought in self._sought_in(edition).items():
                overlaps = index_of(edition).overlaps(index_of(source), sought, MIN_WEIGHT_IF_NAMED)
                for overlap in sorted(filter(self._is_same_wording, overlaps), key=lambda overlap: overlap.weight):
                    found[overlap.sought] = overlap.found
        return wordings

    def _sought_in(self, edition: str) -> dict[str, list[DivisionKey]]:
        """List, by their editions, the divisions to seek: of each sense that this one lacks, the nearest in time."""
        rank = self._rank[edition]
        language = self.editions[rank].language
        comparable = {each.id for each in self.editions if may_be_same_language(each.language, language)}
        sought = defaultdict(list)
        for keys, ranks in self._senses:
            place = bisect(ranks, rank)
            if not place or ranks[place - 1] != rank:
                for key in keys[max(place - 1, 0) : place + 1]:
                    if key.edition in comparable:
                        sought[key.edition].append(key)
        return sought

    def _is_same_wording(self, overlap: Overlap) -> bool:
        if overlap.weight < SAME_WORDING[0][0] and overlap.share < MIN_SHARE_IF_NAMED:
            return False
        if self._are_apart(overlap.sought, overlap.found):
            return False
        if any(overlap.weight >= weight and overlap.share >= share for weight, share in SAME_WORDING):
            return True
        sought, found = self.article_of[overlap.sought], self.article_of[overlap.found]
        headword = sought.headword.lower()
        other = found.headword.lower()
        is_near = ratio(headword, other) >= MIN_MISREAD_SIMILARITY or headword.split()[:1] == other.split()[:1]
        return is_near or f"{headword}," in found.text_of(found.division(overlap.found)).lower()

    def _stream(self, edition: str) -> WordStream:
        if edition not in self._streams:
            self._streams[edition] = WordStream(self._lexicons[edition].articles, self._vocabulary, self._map_batches)
        return self._streams[edition]

    @cached_property
    def _senses(self) -> list[tuple[list[DivisionKey], list[int]]]:
        """List each concept's divisions under each of its words, and the ranks of their editions."""
        senses = []
        for concept in self._concepts:
            by_word = defaultdict(list)
            for key in concept.divisions:
                if not self.is_scrap(key):
                    by_word[self.article_of[key].division(key).word].append(key)
            senses += [(keys, [self._rank[key.edition] for key in keys]) for keys in by_word.values()]
        return senses

    @cached_property
    def _positions(self) -> dict[DivisionKey, int]:
        return {key: position for position, key in enumerate(self.article_of)}

    @cached_property
    def _editions_of(self) -> dict[DivisionKey, tuple[str, ...]]:
        editions_of: dict[DivisionKey, tuple[str, ...]] = {}
        for concept in self._concepts:
            editions_of.update(dict.fromkeys(concept.divisions, tuple(key.edition for key in concept.divisions)))
        return editions_of

    @cached_property
    def _lexicons(self) -> dict[str, "_Lexicon"]:
        articles = defaultdict(list)
        for key, article in self.article_of.items():
            if key.number == 1:
                articles[key.edition].append(article)
        return {edition.id: _Lexicon(articles[edition.id]) for edition in self.editions}


class _Lexicon:
    """Holds an edition's words and names."""

    def __init__(self, articles: Sequence[Article]) -> None:
        self.articles = articles
        self.divisions: dict[str, list[Division]] = {}
        for article in articles:
            for division in article.divisions:
                self.divisions.setdefault(division.word, []).append(division)
        self._alphabet = sorted((_sort_key(word), word) for word in self.divisions)
        self._keys = [key for key, _ in self._alphabet]

    @cached_property
    def names(self) -> set[str]:
        names = set()
        for article in self.articles:
            names.update(INNER_HEADWORD.findall(article.text))
            for division in article.divisions:
                names.update(division.synonyms)
        return set(map(bare_letters, names))

    @cached_property
    def referrers(self) -> dict[str, str]:
        """Map the headwords that references name in vain to the first article that has such a reference."""
        return {
            bare_letters(reference.within or reference.label): article.id
            for article in reversed(self.articles)
            for reference in article.references
            if not reference.target
        }

    def near(self, word: str) -> list[str]:
        key = _sort_key(word)
        place = bisect(self._keys, key)
        neighbours = self._alphabet[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS]
        return [other for other_key, other in neighbours if ratio(key, other_key) >= MIN_MISREAD_SIMILARITY]


_sort_key = lru_cache(maxsize=1 << 18)(sort_key)


def _name_key(division: Division) -> str:
    return bare_letters(division.names[0] if division.names else division.word)


@lru_cache(maxsize=1 << 12)
def _stems(opening: str, word: str, language: str) -> frozenset[str]:
    """Take the beginnings of the words that say something, without the headword."""
    common = zipf_frequencies(language, COMMON_FROM)
    telling = (each for each in words(opening) if len(each) >= MIN_STEM_LETTERS and each not in common)
    stems = frozenset(each[:STEM_LETTERS] for each in telling)
    return stems - {word[:STEM_LETTERS].lower()}
