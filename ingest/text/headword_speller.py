"""A headword's modern spelling. Users see it, so it must be a word that exists."""

from ingest.languages import primary
from ingest.text.folding import fold
from ingest.text.speller import (
    COMMON_ZIPF,
    IN_USE_ZIPF,
    MAX_WORD,
    MIN_COMPOUND,
    MIN_PART,
    RARE_ZIPF,
    SHORT_WORD,
    Speller,
    possible_edits,
    zipf_frequencies,
)

REAL_ZIPF = 1.1
"""The lexicon's rarest entries are mostly misprints."""
IRREGULAR_ZIPF, FAMILIAR_ZIPF = 2.1, 2.7
"""An irregular change applies to a word that is rarer than the first, if the result is as frequent as the second."""
EVERYDAY_ZIPF = 3.5
MAX_SYSTEMATIC_COST = 0.6
"""Rules up to this cost changed nearly every word that they fit."""
LINGUA_FRANCA = "en"
NATIVE_LEAD = 1.2
"""A word that is a language's own is at least this much more frequent there than in English."""


class HeadwordSpeller(Speller):
    """Respells a word only into a known one, or a compound of known ones.

    Modern texts quote much English, so `that` and `act` seem to be German words. As headwords they are not.
    """

    def retype(self, word: str) -> str:
        """Apply only the rules that change accents and ligatures, `ß` among them."""
        for old, new in self._always:
            if old.search(word) and fold(changed := old.sub(new, word)) == fold(word):
                word = changed
        return word

    def _modernise(self, word: str) -> str:
        word = self.retype(word)
        if not 2 < len(word) <= MAX_WORD:
            return word
        by_stem = self._apply_always(word)
        for spelling in dict.fromkeys((by_stem, word)):
            known = self._known_word(spelling)
            modern = by_stem if known == spelling else self._apply_always(known)
            if self._zipf(modern) > REAL_ZIPF:
                return modern
        is_long = len(word) >= 2 * MIN_PART
        if is_long and possible_edits(word, self._regular) and (compound := self._known_compound(word)):
            return compound
        # A known stem vouches for an unknown word, unless the rest of it is left old. An initial letter is no stem.
        is_modern = by_stem != word and by_stem[:1] == word[:1] and not possible_edits(by_stem, self._regular)
        return by_stem if is_modern else word

    def _known_word(self, word: str) -> str:
        zipf = self._zipf(word)
        regular = possible_edits(word, self._regular)
        if zipf < COMMON_ZIPF and (best := self._best(word, regular, self._zipf)) != word and self._is_native(best):
            return best
        systematic = [edit for edit in regular if edit.cost <= MAX_SYSTEMATIC_COST]
        if systematic and self._native_zipf(word) < min(zipf, COMMON_ZIPF):
            return self._best(word, systematic, self._native_zipf)
        if zipf >= IRREGULAR_ZIPF or len(word) >= MIN_COMPOUND:
            return word
        best = self._best(word, possible_edits(word, self._maybe), self._zipf)
        return best if self._zipf(best) >= FAMILIAR_ZIPF and self._is_native(best) else word

    def _known_compound(self, word: str) -> str | None:
        """Respell one of two parts, if both are then words."""
        for cut in range(MIN_PART, len(word) - MIN_PART + 1):
            first, last = word[:cut], word[cut:]
            if self._zipf(last) > RARE_ZIPF and (modern := self._respelt_part(first)):
                return self._apply_always(modern + last)
            if self._zipf(first) > RARE_ZIPF and (modern := self._respelt_part(last)):
                return self._apply_always(first + modern)
        return None

    def _respelt_part(self, part: str) -> str | None:
        modern = self._best(part, possible_edits(part, self._regular), self._zipf)
        least = IN_USE_ZIPF if len(modern) >= SHORT_WORD else FAMILIAR_ZIPF
        is_word = modern != part and len(modern) >= MIN_PART and self._native_zipf(modern) > least
        return modern if is_word else None

    def _is_native(self, word: str) -> bool:
        """Tell whether a known word is the language's own, which `tales` in German is not."""
        zipf = self._zipf(word)
        return zipf >= EVERYDAY_ZIPF or self._native_zipf(word) >= zipf - NATIVE_LEAD

    def _native_zipf(self, word: str) -> float:
        """Discount a word's frequency by as much as it owes to English."""
        zipf = self._zipf(word)
        if not zipf or primary(self._language) == LINGUA_FRANCA:
            return zipf
        in_english = zipf_frequencies(LINGUA_FRANCA, RARE_ZIPF).get(word.casefold())
        return zipf - max(0.0, in_english + NATIVE_LEAD - zipf) if in_english else zipf
