"""Tells which printed forms are one word, inflected or in another spelling."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from simplemma import is_known
from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY, SUPPORTED_LANGUAGES

from align.history.misreadings import MIN_LETTERS_FOR_VARIANTS, is_real_word
from align.senses.contexts import lemma_of
from ingest.languages import load_language
from ingest.text.folding import bare_letters, modern_type
from ingest.text.spelling import modernise, name_key, variants
from ingest.text.stems import stemmer

MIN_STEM = 4
"""Almost any few letters are the stem of something."""
MAX_ENDING = 4
MAX_STEMMED = 2
"""A stemmer that takes off more letters has mostly found a derivation, such as `intendant`."""
MIN_LETTERS_FOR_KEYS = 5


def plain(word: str) -> str:
    """Take away case and old type, which even an exact search ignores."""
    return modern_type(word).lower()


class Lexeme:
    """A typed word with all its forms, as one language has them."""

    def __init__(self, typed: str, language: str) -> None:
        self._typed, self._language = typed, language
        # Nouns are often typed without their capital.
        self.lemmas = _lemmas(typed, language) | _lemmas(typed.capitalize(), language)
        self._inflected = {form for lemma in self.lemmas for form in _inflect(lemma, language)}
        self._has_capital = typed[0].isupper() and lemma_of(typed, language)[0].isupper()

    def spellings(self) -> Iterator[str]:
        """Yield the forms that the dictionary and the language's file list. A text may have more."""
        yield self._typed
        listed = {form for lemma in self.lemmas for form in (lemma, *_paradigms(self._language).get(lemma, ()))}
        yield from listed | self._inflected
        yield from (old for old, new in load_language(self._language).words.items() if new.casefold() in listed)

    def has_form(self, printed: str) -> bool:
        if len(printed) == 1:
            # A single letter is seldom the `m` of `I'm`.
            return plain(printed) in self.lemmas or bare_letters(printed) == bare_letters(self._typed)
        lemmas = _lemmas(printed, self._language)
        return not self.lemmas.isdisjoint(lemmas) or self._is_inflected(printed) or self._is_spelt_alike(printed)

    def has_reading(self, reading: str) -> bool:
        """A guess at what was misread must be a real word, or the very word that was typed."""
        return plain(reading) in self.lemmas or (is_real_word(reading, self._language) and self.has_form(reading))

    def _is_inflected(self, printed: str) -> bool:
        """A name or a German noun keeps its capital: `sprachen` is no form of `Sprache`."""
        if self._has_capital and printed[0].islower():
            return False
        return modernise(printed, self._language).casefold() in self._inflected

    def _is_spelt_alike(self, printed: str) -> bool:
        """Names and rare words have no modern spelling to go by. But two words of the dictionary are never one."""
        pair = self._typed, printed
        if min(map(len, pair)) >= MIN_LETTERS_FOR_KEYS:
            keys = {name_key(word, self._language) for word in pair}
        else:
            keys = set(map(bare_letters, pair))
        return len(keys) == 1 and not all(_is_in_dictionary(word, self._language) for word in pair)


@lru_cache(maxsize=1 << 16)
def _lemmas(word: str, language: str) -> frozenset[str]:
    """Give a word as it stands, in modern spelling, and uninflected. One that the dictionary lacks is also stemmed."""
    if not modern_type(word).isalpha():
        return frozenset([plain(word)])
    modern = modernise(word.capitalize() if word.isupper() else word, language)
    lemma = lemma_of(modern, language)
    lemmas = {modern_type(word), modern, lemma}
    if len(lemma) >= MIN_LETTERS_FOR_VARIANTS:
        lemmas.update(variants(lemma, language))
    if not _is_in_dictionary(modern, language):
        stem = stemmer(language)(modern.lower())
        if len(stem) >= max(MIN_STEM, len(modern) - MAX_STEMMED) and modern.lower().startswith(stem):
            lemmas.add(stem)
    return frozenset(map(str.casefold, lemmas))


def _inflect(lemma: str, language: str) -> Iterator[str]:
    """Yield forms that the dictionary may give to another lemma, as it gives `leaves` to `leave` and not to `leaf`."""
    rules = load_language(language)
    yield from (form for form, other in rules.inflections.items() if other == lemma)
    declined = {lemma + ending for ending in rules.phrases["ending"]}
    regular = [form for form in declined if not _belongs_elsewhere(form, declined, language)]
    # A verb may drop its last letter, or double it.
    bases = (lemma, lemma[:-1], lemma + lemma[-1:])
    regular += [base + ending for base in bases for ending in rules.phrases["participle_ending"]]
    yield from (form for form in regular if stemmer(language)(form) == stemmer(language)(lemma))


def _belongs_elsewhere(form: str, declined: set[str], language: str) -> bool:
    """Tell whether a word has an ending only by chance: `Seite` and `Seiten` are no forms of `seit`."""
    lemmas = (lemma_of(cased, language) for cased in (form, form.capitalize()))
    return _is_in_dictionary(form, language) and any(lemma.casefold() in declined for lemma in lemmas)


def _is_in_dictionary(word: str, language: str) -> bool:
    return language in SUPPORTED_LANGUAGES and is_known(modern_type(word).capitalize(), language)


@cache
def _paradigms(language: str) -> dict[str, list[str]]:
    """Map lemmas to their forms. Those that only add an ending to a long lemma are found by their beginning."""
    paradigms = defaultdict(list)
    if language in SUPPORTED_LANGUAGES:
        for form, lemma in DEFAULT_DICTIONARY_FACTORY.get_dictionary(language).items():
            is_regular = len(lemma) > MIN_STEM and form.startswith(lemma) and len(form) - len(lemma) <= MAX_ENDING
            if not is_regular:
                paradigms[lemma.casefold()].append(form)
    return paradigms
