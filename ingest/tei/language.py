"""The language of a work's headwords: as declared on them, or else as its header and its words agree."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, islice
from textwrap import wrap

from ingest.languages import UNDETERMINED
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
_MIN_LEAD = 1.5
"""One lexicon must know this many times as many headwords as the next."""
# In classical dictionaries, which name languages instead of tagging them, Greek is the ancient language.
_TAGS_BY_NAME = {
    **{"greek": "grc", "latin": "la", "english": "en", "german": "de", "deutsch": "de", "french": "fr"},
    **{"français": "fr", "francais": "fr", "italian": "it", "spanish": "es", "dutch": "nl"},
}

logger = logging.getLogger(__name__)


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
    # The detector takes most of a second to load, which a declaration that the text bears out can spare.
    if declared and _has_common_words(text, declared[0]):
        return declared[0]
    written = _languages_of_text(text)
    headwords = [draft.headword for draft in sample]
    if not declared and len(written) > 1:
        return _language_of_words(headwords, written) or UNDETERMINED
    if not declared:
        return written[0] if written else UNDETERMINED
    if not written or declared[0] in written:
        return declared[0]
    # Either the declaration is left over from a template, or this is a dictionary of one language in another.
    language = _language_of_words(headwords, [declared[0], *written]) or declared[0]
    if language not in declared:
        logger.warning("%s declares the language %s, but its words are in %s", work, declared[0], language)
    return language


def _has_common_words(text: str, language: str) -> bool:
    common = set(islice(chain.from_iterable(frequency_bands(language, "small")), _COMMON_WORDS))
    tokens = words(modern_type(text))
    return sum(token in common for token in tokens) > _COMMON_SHARE * len(tokens)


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

    distinct = set(re.findall(r"[^\W\d]{3,}", unicodedata.normalize("NFKC", " ".join(headwords)).lower()))
    try:
        known = Counter({tag: sum(is_known(word, tag) for word in distinct) for tag in candidates})
    except ValueError:  # a language without a lexicon
        return None
    (best, most), (_, second) = known.most_common(2)
    return best if most >= max(2, _MIN_LEAD * second, _MIN_SHARE * len(distinct)) else None
