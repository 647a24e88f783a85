"""Other names that a text gives its subject. Only wordings that assert sameness count."""

import re

from ingest.languages import pattern
from ingest.text.names import tidy_case
from ingest.text.sentences import SENTENCE_END

NAME_WORD = r"(?!(?i:@function_word|@modifier|@article|@means|@or|@called_after)(?![\w-]))[^\W\d_][\w'’-]*+"
NAME = rf"(?:@definite |@saint )?[\"„»“]?{NAME_WORD}(?: (?:@particle )?{NAME_WORD}){{0,3}}[\"“«”]?"
NAMES = rf"{NAME}(?:(?:, @capital[\w-]++)*+,? @or {NAME})*+"
CLOSED = r"(?= ?(?:[,.;:?()\[\]]|$))"
CALLED = rf"[ ,(;](?:@called ({NAMES}){CLOSED}|@called_before ({NAMES}) @called_after\b)"
SAME_AS = rf"[ ,.:;]*+(?:@means )?@same_as ({NAMES}){CLOSED}"
LONE_NAME = rf"[ ,.:;]*+(@means )?({NAME})(?: ?\(@see_there\))? ?(?:\.|$)(?: ?\[[^]]*\])?(?: ?(@see|@compare)| ?--|$)"
IN_BRACKET = (
    rf"(?:(?:@called|@called_before|@or|@also|(@language)) )?({NAMES})(?: @called_after| [A-Z][a-z]{{0,2}}\.| )?$"
)
SEPARATOR = r",? @or |, "
NO_NAME = r"(?i:@kind(?: @of .*)?|.*-|@woman|@man|@person|@authority|@subject|@grammar|@language|.{0,2})$"
FIRST_CLAUSES = 160
"""How far into a definition `also called` still refers to its subject, at most."""
MIN_SENTENCE = 24
"""A full stop among the first so many characters is taken for that of an abbreviation."""


def listed_names(names: str, language: str) -> list[str]:
    """The names in `the X, Y or Z`."""
    bare = (
        pattern(r"^(?i:@article|@saint) ", language).sub("", name).strip('"„“”»« ')
        for name in pattern(SEPARATOR, language).split(names)
    )
    return [tidy_case(name, language) for name in bare if not pattern(NO_NAME, language).match(name)]


def bracket_names(bracket: str, language: str) -> list[str]:
    """The names in a bracket after the headword. Square ones hold the etymology, where only `also` gives a name."""
    names = []
    plain = is_round = bracket[0] == "("
    for part in re.split("[,;] ", bracket[1:-1].strip()):
        found = pattern(IN_BRACKET, language).match(part)
        if found and found[1] and pattern(" @origin ", language).search(part):
            is_name = False
        elif found and found[1]:
            # A foreign common noun is the word's origin, unless it is the learned name.
            is_name = is_round and (found[2][0].isupper() or bool(pattern("@latin", language).fullmatch(found[1])))
        else:
            is_name = bool(found and (plain or found.start(2)))
        if found and is_name:
            names += listed_names(found[2], language)
        # After a foreign word or an origin, plain words are its translation.
        plain = plain and is_name and not (found and found[1])
    return names


def defined_as(definition: str, language: str, is_lexical: bool) -> list[str]:
    """The names that make up a whole definition: `the same with Y`, `heißt Y.`"""
    if same := pattern(SAME_AS, language).match(definition):
        return listed_names(same[1], language)
    lone = pattern(LONE_NAME, language).match(definition)
    if lone and (lone[1] or lone[3] or is_lexical):
        names = listed_names(lone[2], language)
        return [name for name in names if " " not in name or (lone[3] and name.count(" ") == 1)]
    return []


def called(definition: str, language: str) -> list[str]:
    """The names that the first sentence adds: `also called Y`, `jetzt Y`, `= Y`."""
    sentence = " " + _first_sentence(definition[:FIRST_CLAUSES], language)
    cut_off = len(sentence) > FIRST_CLAUSES
    return [
        name
        for found in pattern(CALLED, language).finditer(sentence)
        if not (cut_off and found.end() == len(sentence))
        and not pattern(r"\b@relative\b", language).search(sentence, 0, found.start())
        and (found.start() < 3 or sentence[found.start() - 1] in ",;:." or found[0][0] != " " or found[0][1] == "=")
        for name in listed_names(found[1] or found[2], language)
        if name[0].isupper() or not pattern("@renamed", language).match(found[0], 1)
    ]


def _first_sentence(definition: str, language: str) -> str:
    """A sentence that only adds the modern name, as `Now Rimini.` does, still belongs to the first."""
    for end in SENTENCE_END.finditer(definition, MIN_SENTENCE):
        if end.end() < len(definition) and not pattern(" (?i:@renamed) ", language).match(definition, end.end()):
            return definition[: end.start()]
    return definition
