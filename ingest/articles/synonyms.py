"""Other names that a text gives its subject. Only wordings that assert sameness count."""

import re

from ingest.languages import pattern
from ingest.text.names import tidy_case
from ingest.text.sentences import SENTENCE_END

SYNONYM_WORD = r"(?!(?i:@function_word|@modifier|@article|@means|@or|@called_after)(?![\w-]))[^\W\d_][\w'’-]*+"
NAME = rf"(?:@definite |@saint )?[\"„»“]?{SYNONYM_WORD}(?: (?:@particle )?{SYNONYM_WORD}){{0,3}}[\"“«”]?"
NAMES = rf"{NAME}(?:(?:, @capital[\w-]++)*+,? @or {NAME})*+"
CLOSED = r"(?= ?(?:[,.;:?()\[\]]|$))"
CALLED = rf"[ ,(;](?:@called ({NAMES}){CLOSED}|@called_before ({NAMES}) @called_after\b)"
SAME_AS = rf"[ ,.:;]*+(?:@means )?@same_as ({NAMES}){CLOSED}"
LONE_NAME = rf"[ ,.:;]*+(@means )?({NAME})(?: ?\(@see_there\))? ?(?:\.|$)(?: ?\[[^]]*\])?(?: ?(@see|@compare)| ?--|$)"
IN_BRACKET = (
    rf"(?:(?:@called|@called_before|@or|@also|(@language)) )?({NAMES})(?: @called_after| [A-Z][a-z]{{0,2}}\.| )?$"
)
SEPARATOR = r",? @or |, "
NO_NAME = (
    r"(?i:@kind(?: @of .*)?|.*-|@woman|@man|@person|@authority|@subject|@grammar|@language|.{0,2}"
    r"|@saint|@rank|@also|.* [dl]['’])$"
)
MAX_SENTENCE = 160
"""Beyond this many characters of a definition, `also called` no longer refers to its subject."""
MIN_SENTENCE = 24
"""A full stop among the first so many characters is taken for that of an abbreviation."""


def listed_names(names: str, language: str) -> list[str]:
    """List the names in `the X, Y or Z`."""
    listed = pattern(SEPARATOR, language).split(names)
    bare = (pattern(r"^(?i:@article|@saint) ", language).sub("", name).strip('"„“”»« ') for name in listed)
    return [tidy_case(name, language) for name in bare if not pattern(NO_NAME, language).match(name)]


def bracket_names(bracket: str, language: str) -> list[str]:
    """List the names in a bracket after the headword. In a square one, the etymology, only `also` gives a name."""
    names = []
    takes_bare_words = is_round = bracket[0] == "("
    for part in re.split("[,;] ", bracket[1:-1].strip()):
        found = pattern(IN_BRACKET, language).match(part)
        foreign, listed = found.groups() if found else ("", "")
        if foreign:
            # A foreign common noun is the word's origin, unless it is the learned name.
            is_proper = listed[0].isupper() or bool(pattern("@latin", language).fullmatch(foreign))
            is_name = is_round and is_proper and not pattern(" @origin ", language).search(part)
        else:
            is_name = bool(found and (takes_bare_words or found.start(2)))
        if is_name:
            names += listed_names(listed, language)
        # After a foreign word or an origin, bare words are its translation.
        takes_bare_words = takes_bare_words and is_name and not foreign
    return names


def equivalent_names(definition: str, language: str, is_lexical: bool) -> list[str]:
    """List the names that make up a whole definition: `the same with Y`, `heißt Y.`"""
    if same := pattern(SAME_AS, language).match(definition):
        return listed_names(same[1], language)
    if not (lone := pattern(LONE_NAME, language).match(definition)):
        return []
    verb, listed, pointer = lone.groups()
    names = listed_names(listed, language) if verb or pointer or is_lexical else []
    return [name for name in names if name.count(" ") <= (1 if pointer else 0)]


def added_names(definition: str, language: str) -> list[str]:
    """List the names that the first sentence adds: `also called Y`, `jetzt Y`, `= Y`."""
    sentence = " " + _first_sentence(definition[:MAX_SENTENCE], language)
    names = []
    for found in pattern(CALLED, language).finditer(sentence):
        start = found.start()
        is_cut_off = found.end() == len(sentence) > MAX_SENTENCE
        opens_clause = start < 3 or sentence[start - 1] in ",;:." or found[0][0] != " " or found[0][1] == "="
        if opens_clause and not is_cut_off and not pattern(r"\b@relative\b", language).search(sentence, 0, start):
            must_be_proper = pattern("@renamed", language).match(found[0], 1)
            listed = listed_names(found[1] or found[2], language)
            names += [name for name in listed if name[0].isupper() or not must_be_proper]
    return names


def _first_sentence(definition: str, language: str) -> str:
    """Cut after the first sentence. One that only adds the modern name, as `Now Rimini.` does, belongs to it."""
    for end in SENTENCE_END.finditer(definition, MIN_SENTENCE):
        if end.end() < len(definition) and not pattern(" (?i:@renamed) ", language).match(definition, end.end()):
            return definition[: end.start()]
    return definition
