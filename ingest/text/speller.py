"""One word's modern spelling, by a language's rules and the frequency of words today."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import repeat
from typing import Literal, NamedTuple

from ingest.languages import load_language, primary

UNSEEN_ZIPF = 1.0
"""A word that the lexicon lacks is given this Zipf frequency (log10 of uses in a billion words)."""
COMMON_ZIPF = 4.0
"""A word that is this frequent today is modern."""
RARE_ZIPF = 2.0
"""A word that is more frequent than this is not changed into a rarer one, whatever the rule."""
IN_USE_ZIPF = 2.3
MAX_REGULAR_COST = 0.8
"""Rules up to this cost are the regular changes of spelling, and alone apply to words in use and to compounds."""
MIN_COMPOUND = 13
MIN_PART = 4
SHORT_WORD = 6
MAX_ACRONYM = 4
MAX_COST = 3.5
MAX_EDITS = 3
MAX_WORD = 40


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str
    cost: float


class Speller:
    """Applies the rules that always hold, then those that lead to a word which is far more frequent today."""

    def __init__(self, language: str) -> None:
        rules = load_language(language)
        self._language = language
        self._words = {old.lower(): new for old, new in rules.words.items()}
        self._always = [(re.compile(old), new) for old, new in rules.always]
        self._maybe = [(re.compile(old), new, cost) for old, new, cost in rules.maybe]
        self._regular = [(old, new, cost) for old, new, cost in self._maybe if cost <= MAX_REGULAR_COST]
        self._modern = lru_cache(maxsize=1 << 18)(self._modernise)

    def respell(self, word: str) -> str:
        old = word.lower()
        has_inner_capital = word[1:] != old[1:]
        if has_inner_capital and (len(word) <= MAX_ACRONYM or not word.isupper()):
            return word
        new = self._words.get(old) or self._modern(old)
        if new == old:
            return word
        if word.isupper() and len(word) > 1:
            return new.upper()
        return new[:1].upper() + new[1:] if word[0].isupper() else new

    def _modernise(self, word: str) -> str:
        word = self._apply_always(word)
        likeliest = self._likeliest(word)
        return word if likeliest == word else self._apply_always(likeliest)

    def _apply_always(self, word: str) -> str:
        for old, new in self._always:
            if old.search(word):
                changed = old.sub(new, word)
                if self._zipf(word) <= max(RARE_ZIPF, self._zipf(changed)):
                    word = changed
        return word

    def _zipf(self, word: str) -> float:
        return self._lexicon.get(word.casefold(), 0.0)

    def _likeliest(self, word: str) -> str:
        if not self._maybe or not 2 < len(word) <= MAX_WORD:
            return word
        if (zipf := self._zipf(word)) >= COMMON_ZIPF:
            return word
        edits = possible_edits(word, self._maybe if zipf < IN_USE_ZIPF and len(word) < MIN_COMPOUND else self._regular)
        if not edits:
            return word
        best = self._best(word, edits, self._zipf)
        if best == word and not zipf and any(edit.cost <= MAX_REGULAR_COST for edit in edits):
            return self._as_compound(word)
        return best

    def _as_compound(self, word: str) -> str:
        """Respell an unknown word as two words that are in use."""
        for cut in range(MIN_PART, len(word) - MIN_PART + 1):
            first, last = word[:cut], word[cut:]
            if self._zipf(last) or self._zipf(first):
                parts = tuple(
                    self._best(part, possible_edits(part, self._regular), self._zipf) for part in (first, last)
                )
                if parts != (first, last) and min(map(self._zipf, parts)) > IN_USE_ZIPF:
                    return "".join(parts)
        return word

    def _best(self, word: str, edits: list[Edit], zipf: Callable[[str], float]) -> str:
        best, best_score = word, max(zipf(word), UNSEEN_ZIPF)
        # Among short words, almost any change leads to some other word.
        caution = max(1.0, SHORT_WORD / len(word))
        for candidate, cost in _edited(word, edits, MAX_COST, MAX_EDITS):
            if (score := zipf(candidate) - cost * caution) > best_score:
                best, best_score = candidate, score
        return best

    @cached_property
    def _lexicon(self) -> dict[str, float]:
        return zipf_frequencies(self._language)


@cache
def zipf_frequencies(language: str, least: float = 0.0) -> dict[str, float]:
    """Map today's words, case-folded, to their Zipf frequency, if that is above the least."""
    zipfs: dict[str, float] = {}
    for centibels, band in enumerate(frequency_bands(language, "best")):
        if (zipf := 9 - centibels / 100) <= least:
            break
        zipfs.update(zip(band, repeat(zipf)))
    return zipfs


def frequency_bands(language: str, size: Literal["small", "best"]) -> list[list[str]]:
    """List today's words, case-folded, in bands that are each a centibel rarer. Some languages have none."""
    from wordfreq import available_languages, get_frequency_list

    code = primary(language)
    return get_frequency_list(code, size) if code in available_languages(size) else []


def possible_edits(word: str, rules: list[tuple[re.Pattern[str], str, float]]) -> list[Edit]:
    edits = [
        Edit(*site.span(), new.replace("\\1", site[1]) if site.lastindex else new, cost)
        for old, new, cost in rules
        if old.search(word)
        for site in old.finditer(word)
    ]
    return sorted(edits, reverse=True)


def _edited(word: str, edits: list[Edit], budget: float, depth: int) -> Iterator[tuple[str, float]]:
    """Yield every affordable choice of edits. They come from right to left, so that none moves the next."""
    for number, edit in enumerate(edits):
        if edit.cost <= budget:
            once = word[: edit.start] + edit.replacement + word[edit.end :]
            yield once, edit.cost
            if depth > 1:
                earlier = [other for other in edits[number + 1 :] if other.end <= edit.start]
                for candidate, cost in _edited(once, earlier, budget - edit.cost, depth - 1):
                    yield candidate, cost + edit.cost
