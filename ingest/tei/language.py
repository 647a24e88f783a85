"""The language of a work's headwords: as declared on them, or else as its header and its words agree."""

import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice
from textwrap import wrap

from ingest.records import UNDETERMINED
from ingest.tei.drafts import Draft
from ingest.text.folding import modern_type, words
from ingest.text.language import detect_language
from ingest.text.speller import frequency_bands

_MAJORITY = 0.75
_SAMPLED_CHARACTERS = 300
_SENTENCE_CHARACTERS = 100
"""A text is judged in pieces of this length, so that a second language in it shows."""
_MIN_SHARE = 0.2
"""The first language needs this share of the pieces, and a lexicon this share of the headwords."""
_MIN_SECOND_SHARE = 0.1
"""A further language needs this share of the first one's pieces."""
_COMMON_WORDS, _COMMON_SHARE = 50, 0.3
"""A language's commonest words make up at least this share of most texts in it."""
_MIN_TOKENS, _UNMISTAKABLE_SHARE = 500, 0.4
"""In a text of this length, no related language reaches this share."""
_MIN_LEAD = 1.5
"""One lexicon must know this many times as many headwords as the next."""
_MIN_HEADWORDS = 5
_TENFOLD = 100
"""This is a factor of ten, in centibels."""
_EXPLAINED_LANGUAGES = ("en", "de", "fr")
"""Headwords are looked for in these and in the languages that the header names."""
# In classical dictionaries, which name languages instead of tagging them, Greek is the ancient language.
_TAGS_BY_NAME = {
    **{"greek": "grc", "latin": "la", "english": "en", "german": "de", "deutsch": "de", "french": "fr"},
    **{"français": "fr", "francais": "fr", "italian": "it", "spanish": "es", "dutch": "nl"},
}

log = logging.getLogger(__name__)


@lru_cache(maxsize=256)
def normal_tag(declared: str) -> str:
    """Return `de` for `deu`, `ger`, `DE` and `de-1901`, and `und` for what names no one language."""
    import langcodes

    declared = declared.strip().lower()
    try:
        language = _TAGS_BY_NAME.get(declared) or langcodes.Language.get(re.split("[-_]", declared)[0]).language
    except ValueError:
        return UNDETERMINED
    return language if language and language not in ("mul", "mis", "zxx") and len(language) <= 3 else UNDETERMINED


def language_of(work: str, sample: Sequence[Draft], in_header: Sequence[str]) -> str:
    own = Counter(normal_tag(draft.own_language) for draft in sample if draft.own_language)
    if own.total() > len(sample) / 2:
        language, count = own.most_common(1)[0]
        return language if count >= _MAJORITY * own.total() else UNDETERMINED
    outer = Counter(draft.outer_language for draft in sample if draft.outer_language)
    declared = [tag for tag in map(normal_tag, [*dict(outer.most_common(1)), *in_header]) if tag != UNDETERMINED]
    text = " ".join(draft.text[:_SAMPLED_CHARACTERS] for draft in sample)
    headwords = [draft.headword for draft in sample]
    # The detector takes most of a second to load, which the commonest words can often spare.
    written = _evident_language(text, headwords, declared) or _languages_of_text(text)
    if len(written) == 1 and declared[:1] in ([], written):
        return _foreign_language(headwords, written[0], declared) or written[0]
    if not declared and len(written) > 1:
        return _language_of_words(headwords, written) or UNDETERMINED
    if not declared:
        return written[0] if written else UNDETERMINED
    if not written or declared[0] in written:
        return declared[0]
    # Either the declaration is left over from a template, or this is a dictionary of one language in another.
    language = _language_of_words(headwords, [declared[0], *written]) or declared[0]
    if language not in declared:
        log.warning("%s declares the language %s, but its words are in %s", work, declared[0], language)
    return language


def _foreign_language(headwords: list[str], explained_in: str, declared: list[str]) -> str | None:
    """Find the language of the headwords, if it is clearly not the one that they are explained in."""
    distinct = _words_in(headwords)
    if len(distinct) < _MIN_HEADWORDS:
        return None
    own = _rarities(distinct, explained_in)
    # The lexicons that decide take seconds to load, so the short lists of common words must suggest it first.
    for other in dict.fromkeys([*declared, *_EXPLAINED_LANGUAGES]):
        if other == explained_in:
            continue
        rarities = _rarities(distinct, other)
        commoner = sum(rarity + _TENFOLD <= own.get(word, math.inf) for word, rarity in rarities.items())
        is_suggested = commoner >= max(_MIN_SHARE * len(distinct), _MIN_LEAD * (len(own) - commoner))
        is_unlisted = other in declared and not rarities and len(own) < _MIN_SHARE * len(distinct)
        if (is_suggested or is_unlisted) and _language_of_words(headwords, [explained_in, other]) == other:
            return other
    return None


def _rarities(wanted: set[str], language: str) -> dict[str, int]:
    """Give those of the words that are common in a language their rarity, in centibels."""
    bands = enumerate(_common_words(language))
    return {word: rarity for rarity, band in bands for word in wanted.intersection(band)}


@lru_cache(maxsize=8)
def _common_words(language: str) -> list[list[str]]:
    return frequency_bands(language, "small")


def _words_in(headwords: list[str]) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", unicodedata.normalize("NFKC", " ".join(headwords)).lower()))


def _evident_language(text: str, headwords: list[str], declared: list[str]) -> list[str]:
    """List the declared language if common words bear it out. Without a declaration, they must leave no doubt."""
    tokens = words(modern_type(text))
    if not declared:
        candidates = _EXPLAINED_LANGUAGES if len(tokens) >= _MIN_TOKENS else ()
        return [each for each in candidates if _common_share(tokens, each) > _UNMISTAKABLE_SHARE][:1]
    if _common_share(tokens, declared[0]) > _COMMON_SHARE:
        return declared[:1]
    distinct = _words_in(headwords)
    return declared[:1] if len(_rarities(distinct, declared[0])) > _MAJORITY * len(distinct) else []


def _common_share(tokens: list[str], language: str) -> float:
    """Measure the share of a language's commonest words in a text. Numbers and initials do not count."""
    common = set(islice(chain.from_iterable(_common_words(language)), _COMMON_WORDS))
    counted = [token for token in tokens if token in common or (len(token) > 2 and token.isalpha())]
    return sum(token in common for token in counted) / max(len(counted), 1)


def _languages_of_text(text: str) -> list[str]:
    """List the languages that much of a text is in, the commonest first."""
    pieces = wrap(text, _SENTENCE_CHARACTERS)
    counts = Counter(tag for tag in map(detect_language, pieces) if tag != UNDETERMINED)
    most = max(counts.values(), default=0)
    if most < _MIN_SHARE * len(pieces):
        return []
    return [tag for tag, count in counts.most_common() if count >= _MIN_SECOND_SHARE * most]


def _language_of_words(headwords: list[str], candidates: list[str]) -> str | None:
    """Pick the candidate whose lexicon knows clearly the most of these words."""
    from simplemma import is_known

    distinct = _words_in(headwords)
    try:
        known = Counter({tag: sum(is_known(word, tag) for word in distinct) for tag in candidates})
    except ValueError:  # a language without a lexicon
        return None
    (best, most), (_, second) = known.most_common(2)
    return best if most >= max(2, _MIN_LEAD * second, _MIN_SHARE * len(distinct)) else None
