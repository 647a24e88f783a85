"""The language of a work's headwords: as declared on them, or else as its header and its words agree."""

import logging
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from ingest.tei.drafts import Draft

UNKNOWN = "und"
_MAJORITY = 0.75
_LEAST_WORDS = 3
"""Different function words that must be met before a text is taken to be in their language."""
_LEAST_SHARE = 0.05
_SAMPLED_CHARACTERS = 300
# In classical dictionaries, which name languages instead of tagging them, Greek is the ancient language.
_NAMES = {
    **{"greek": "grc", "latin": "la", "english": "en", "german": "de", "deutsch": "de", "french": "fr"},
    **{"français": "fr", "francais": "fr", "italian": "it", "spanish": "es", "dutch": "nl"},
}

logger = logging.getLogger(__name__)


@lru_cache(maxsize=256)
def normal_tag(declared: str) -> str:
    """`de` for `deu`, `ger`, `DE` and `de-1901`; `und` for what names no one language."""
    declared = declared.strip().lower()
    if not declared or declared in _function_words() or declared in _NAMES:
        return _NAMES.get(declared, declared) or UNKNOWN
    import langcodes

    try:
        language = langcodes.Language.get(re.split("[-_]", declared)[0]).language
    except ValueError:
        return UNKNOWN
    return language if language and language not in ("mul", "mis", "zxx") and len(language) <= 3 else UNKNOWN


def language_of(work: str, sample: Sequence[Draft], in_header: Sequence[str]) -> str:
    own = Counter(normal_tag(draft.own_language) for draft in sample if draft.own_language)
    if own.total() > len(sample) / 2:
        language, count = own.most_common(1)[0]
        return language if count >= _MAJORITY * own.total() else UNKNOWN
    outer = Counter(draft.outer_language for draft in sample if draft.outer_language)
    declared = [tag for tag in map(normal_tag, [*dict(outer.most_common(1)), *in_header]) if tag != UNKNOWN]
    written = _languages_of_text(" ".join(draft.text[:_SAMPLED_CHARACTERS] for draft in sample))
    headwords = [draft.headword for draft in sample]
    if not declared:
        return (written[0] if len(written) == 1 else _language_of_words(headwords, written)) or UNKNOWN
    if not written or declared[0] in written:
        return declared[0]
    # Either the declaration is left over from a template, or this is a dictionary of one language in another.
    language = _language_of_words(headwords, [declared[0], *written]) or declared[0]
    if language not in declared:
        logger.warning("%s declares the language %s, but its words are in %s", work, declared[0], language)
    return language


def _languages_of_text(text: str) -> list[str]:
    """The languages that much of a text is in, the commonest first."""
    words = Counter(re.findall(r"\w+", unicodedata.normalize("NFKC", text).lower()))
    total, most = words.total(), 0
    languages: list[str] = []
    while True:
        found = {tag: [word for word in listed if words[word]] for tag, listed in _function_words().items()}
        counts = {tag: sum(words[word] for word in met) for tag, met in found.items() if len(met) >= _LEAST_WORDS}
        tag = max(counts, key=counts.__getitem__, default=None)
        if tag is None or counts[tag] < (most / 4 if languages else total * _LEAST_SHARE):
            return languages
        languages.append(tag)
        most = max(most, counts[tag])
        # Words that two languages share are no evidence for the second.
        for word in found[tag]:
            del words[word]


def _language_of_words(headwords: list[str], candidates: list[str]) -> str | None:
    """The candidate whose lexicon has clearly the most of these words."""
    if not candidates:
        return None
    from simplemma import is_known

    words = set(re.findall(r"[^\W\d]{3,}", unicodedata.normalize("NFKC", " ".join(headwords)).lower()))
    try:
        known = Counter({tag: sum(is_known(word, tag) for word in words) for tag in candidates})
    except ValueError:  # a language without a lexicon
        return None
    (best, most), (_, second) = known.most_common(2)
    return best if most >= 1.5 * second and most >= max(2, len(words) / 5) else None


@cache
def _function_words() -> dict[str, list[str]]:
    table = tomllib.loads(files(__package__).joinpath("function_words.toml").read_text(encoding="utf-8"))
    return {tag: words.split() for tag, words in table.items()}
