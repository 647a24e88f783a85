"""Old spellings in modern form: of a text, of a name's variants, and as a key on which both agree."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from ingest.languages import load_language, pattern
from ingest.memo import Memo
from ingest.storage.cache import text_digest
from ingest.text.folding import LETTERS, bare_letters, modern_type
from ingest.text.headword_speller import HeadwordSpeller
from ingest.text.speller import Speller

KEY_FORMAT = 2
"""This counts the changes to keys that no language file shows."""
MAX_VARIANTS = 4


@lru_cache(maxsize=1 << 17)
def name_key(name: str, language: str) -> str:
    """Make a lossy key for looking a name up. Old and modern spellings, case, accents, hyphens and blanks agree on it.

    Different words may share a key, so it finds candidates and proves nothing.
    """
    key = bare_letters(name)
    for old, new in _compiled_rules("key", language):
        key = old.sub(new, key)
    return key or name.strip()


def key_version(language: str) -> str:
    """Hash the rules of `name_key`, so that an index can tell that its keys are out of date."""
    return text_digest(ascii((KEY_FORMAT, load_language(language).key)))


def modernise(text: str, language: str) -> str:
    """Put the text into today's spelling. Everything between its words stays as it is."""
    return " ".join(map(_token_moderniser(language), text.split(" ")))


def modernise_headword(headword: str, language: str) -> str:
    """Put a headword into today's spelling, as far as that gives real words. A foreign phrase keeps its letters."""
    printed = modern_type(headword)
    speller = _headword_speller(language)
    is_foreign = " " in printed and pattern("(?i:@foreign_phrase)", language).fullmatch(printed)
    respell = speller.retype if is_foreign else speller.respell
    return LETTERS.sub(lambda word: respell(word[0]), printed)


def variants(name: str, language: str) -> tuple[str, ...]:
    """Propose a few other ways to spell the name today, likeliest first. A page index says which exist."""
    proposals = [modernise(name, language), modern_type(name)]
    for old, new in _compiled_rules("variants", language):
        proposals.append(old.sub(new, proposals[-1]))
    return tuple(proposal for proposal in dict.fromkeys(proposals) if proposal != name)[:MAX_VARIANTS]


@cache
def _compiled_rules(kind: str, language: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for old, new in getattr(load_language(language), kind)]


@cache
def _headword_speller(language: str) -> HeadwordSpeller:
    return HeadwordSpeller(language)


@cache
def _token_moderniser(language: str) -> Callable[[str], str]:
    """Make a function that caches whole tokens, punctuation and all, which spares most text any pattern matching."""
    speller = Speller(language)

    def modernise_token(token: str) -> str:
        token = modern_type(token)
        return speller.respell(token) if token.isalpha() else LETTERS.sub(lambda word: speller.respell(word[0]), token)

    return Memo(modernise_token).__getitem__
