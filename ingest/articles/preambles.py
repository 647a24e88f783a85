"""What stands between a headword and its definition: grammar, origin, forenames, other names and the subject."""

import re
from dataclasses import dataclass, field

from ingest.articles.headwords import SIGNS, Heading, is_ending, join_spaced_letters
from ingest.articles.synonyms import CLOSED, NAMES, bracket_names, listed_names
from ingest.languages import pattern
from ingest.statements.facts import is_about_person
from ingest.text.folding import ITALICS_MARK, modern_type
from ingest.text.names import are_alike, expand_forenames, is_forename, tidy_case

PREAMBLE_WINDOW = 900
"""This many characters of a text are searched for its preamble and opening."""
PUNCTUATION = " ,.;:–—"
NESTED_BRACKET = r"\((?:[^()]++|\([^()]*+\))*+\)|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\]"
CAPITALISED_WORD = r"@capital[\w’'-]*+\.?+"
RANK = rf",? @rank(?:(?: {CAPITALISED_WORD})? @particle)?(?=,)"
PIECE = (
    rf"[{PUNCTUATION}]*+(?:(?P<bracket>{NESTED_BRACKET})"
    r"|(?P<grammar>@grammar(?!\w)|1\.(?= (?!@month|@ordinal_noun)[^\W\d]))"
    r"|@subject_opener (?P<subject>@subject_words)(?=[,.;:]| @means\b)"
    rf"|(?:(?:@or |@also ){{1,2}}|@language (?=@capital[\w-]++,))(?P<alternatives>{NAMES})"
    r"|(?P<epithet>(?:[IVX]+\.(?!\w)|(?:@particle|@definite) @capital[^\W\d]++(?=[,.;]| \(| [a-z]+\. |$)))"
    r"|(?<=[^,] )(?P<situation>@situated @capital[\w-]++)(?=,)"
    rf"|(?P<names>{CAPITALISED_WORD}(?: (?:{CAPITALISED_WORD}|(?i:@particle)(?![\w-]))){{0,6}}+(?:{RANK})?)"
    r")"
)
"""Matches one piece of a preamble, after any punctuation. The name of the group that matches says what it is."""
ENDING = r"[, ]*+(-?[^\W\d]{1,8})(?=[,.]? (?:@grammar|[(\[]))"
SUBJECT_LABEL = r"(?:(?:.* )?@subject|@label|(?:@capital[a-z]+\.[ ,&]*)+)$"
BYNAME = r"(?:@situated|@particle) @capital[\w-]+$"
PRONUNCIATION = r".*(?:@pronounced |[\"`\[ˈˌ])|\([?-]"
ETYMOLOGY = r"\[|\((?:@origin|@language)(?!\w)|\([^\W\d]*[Ͱ-Ͽἀ-῿]"
AFTER_INITIAL = r"[,:]| [a-zIVX(]"
"""This shows that an initial stands for the headword, and not for a forename."""
NO_FORENAME = (
    r"(?i:@function_word|@modifier|@article) "
    r"|(?:.* )?(?i:@see|@compare|@kind|@woman|@man|@person)(?!\w)(?!(?: \S+)? @particle$)"
)
OFFICE = r"\S+ (?:@particle|@definite) \S"
"""An office such as `Regent von Theben` is no forename although the word is unknown."""
BEFORE_SURNAME = r"@saint$|.* @particle$"
BEFORE_NAME = r"(?i:@saint)|@adjective"
"""In brackets, these are the first word of the name: `MISÈNE (cap)`."""
AFTER_SYNONYM = r",? @or @capital|, (?:@article|@subject_opener|@means) |, @capital\S+ @or "


@dataclass(slots=True)
class Preamble:
    rest: str = ""
    """This is the definition, with what follows it within the window."""
    kept: str = ""
    """These parts of the preamble say something about the subject, and so stay in its opening."""
    forenames: str = ""
    epithets: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)
    is_lexical: bool = False
    """The preamble gives grammar or origin, after which a lone word is a translation."""


def read_preamble(text: str, headword: str, heading: Heading, language: str) -> Preamble:
    """Read the start of an article or division, which may or may not repeat the headword."""
    window = modern_type(_without_repeated_head(text[:PREAMBLE_WINDOW], heading)).replace("\n", " ")
    if "*" in window:
        window = ITALICS_MARK.sub("", window)
    if window[1:2] == window[3:4] == " ":
        window = join_spaced_letters(window)
    preamble, piece = Preamble(), pattern(PIECE, language)
    position = _after_headword(window, headword, heading, language)
    if (ending := pattern(ENDING, language).match(window, position)) and is_ending(ending[1], heading.head, language):
        position = ending.end()
    while (found := piece.match(window, position)) and (kind := found.lastgroup):
        if kind == "grammar":
            preamble.is_lexical = True
        elif kind == "bracket":
            if _read_bracket(found[kind], window[found.end() :], preamble, heading, language):
                preamble.kept += found[0]
        elif _read_words(found, kind, preamble, heading, language):
            preamble.kept += found[0]
        else:
            break
        position = found.end()
    preamble.rest = window[position:]
    return preamble


def _without_repeated_head(text: str, heading: Heading) -> str:
    """Drop the second of two heads: a line such as `Rime (Poésie)` may stand above `RIME, s. f. retour ...`."""
    line, _, below = text.partition("\n")
    length = len(heading.head)
    is_head_line = line.endswith(")") and line[length:].lstrip(", ").rfind("(") == 0
    is_repeated = is_head_line and below[:length].lower() == heading.head.lower() and below[length:].startswith(",")
    return line + below[length:] if is_repeated else text


def _after_headword(window: str, headword: str, heading: Heading, language: str) -> int:
    start = len(window) - len(window.lstrip(PUNCTUATION + SIGNS))
    saint = pattern(r"@saint ", language).match(window, start)
    for begin in (start, saint.end()) if saint else (start,):
        for form in (headword.lstrip(SIGNS + " "), *heading.names):
            end = begin + len(form)
            if window[begin:end].lower() == form.lower() and not window[end : end + 1].strip(PUNCTUATION + "(["):
                return end
    is_initial = window.startswith(f"{heading.head[:1]}.", start)
    return start + 2 if is_initial and pattern(AFTER_INITIAL, language).match(window, start + 2) else 0


def _read_bracket(bracket: str, after: str, preamble: Preamble, heading: Heading, language: str) -> bool:
    """Note what the bracket holds, and say whether it belongs in the opening."""
    inside = bracket[1:-1].strip()
    byname = pattern(BYNAME, language).match(inside.removeprefix(f"{heading.head[:1]}. "))
    if byname and bracket[0] == "(":
        preamble.epithets.append(byname[0])
        return True
    if pattern(ETYMOLOGY, language).match(bracket) or pattern(PRONUNCIATION, language).match(bracket):
        preamble.is_lexical = True
        preamble.synonyms += bracket_names(bracket, language)
        return False
    is_label = pattern(SUBJECT_LABEL, language).match(inside)
    if _are_forenames(inside, heading, language) and (not is_label or is_about_person(after, language)):
        forenames = tidy_case(inside.replace(",", ""), language)
        preamble.forenames = preamble.forenames or expand_forenames(forenames, language)
    elif pattern(BEFORE_NAME, language).fullmatch(inside):
        preamble.forenames = preamble.forenames or inside
    elif is_label:
        preamble.subjects.append(inside)
    else:
        preamble.synonyms += bracket_names(bracket, language)
    return True


def _read_words(found: re.Match[str], kind: str, preamble: Preamble, heading: Heading, language: str) -> bool:
    """Note what the words are, and say whether they belong to the preamble at all."""
    words, after = found[kind], found.string[found.end() :]
    if kind == "subject":
        if not pattern("(?i:@in_general)", language).search(words):
            preamble.subjects.append(pattern("^@definite ", language).sub("", words))
    elif kind == "alternatives":
        if not pattern(rf"{CLOSED}| (?:@means|@see)", language).match(after):
            # The sentence runs on, so the name may have taken in its verb.
            words = pattern(r"(@capital\S*)(?: (?!@capital)\S+)+$", language).sub(r"\1", words)
        preamble.synonyms += listed_names(words, language)
    elif kind == "situation":
        preamble.epithets.append(words)
    elif kind == "epithet":
        is_pointer = pattern(r"@see @capital", language).match(words + after[:2])
        if is_pointer and (preamble.is_lexical or not is_forename(heading.head, language)):
            return False
        if not (words[0].isupper() or is_forename(heading.head, language) or is_about_person(after, language)):
            return False
        preamble.epithets.append(words)
    else:
        return _read_names(words, after, preamble, heading, language)
    return True


def _read_names(words: str, after: str, preamble: Preamble, heading: Heading, language: str) -> bool:
    """Note capitalised words as forenames, a byname or another name, or say that they start the definition."""
    closed = after[:1] in (",", ";", "") or after.startswith((" (", " ["))
    if not (closed or words.endswith(".") or pattern(r" @or @capital", language).match(after)):
        return False
    name = tidy_case(words.replace(",", ""), language)
    if pattern(NO_FORENAME, language).match(name):
        return False
    is_first = not (preamble.forenames or preamble.epithets or heading.has_forenames)
    if is_first and (_are_forenames(name, heading, language) or pattern(BEFORE_SURNAME, language).match(name)):
        preamble.forenames = expand_forenames(name, language)
    elif closed and are_alike(name, heading.head):
        preamble.synonyms.append(name)
    elif closed and is_forename(heading.head.partition(" ")[0], language) and is_about_person(after, language):
        preamble.epithets.append(name)
    elif closed and is_first and not pattern(OFFICE, language).match(name) and is_about_person(after, language):
        preamble.forenames = name
    elif pattern(AFTER_SYNONYM, language).match(after):
        preamble.synonyms += listed_names(name, language)
    else:
        return False
    return True


def _are_forenames(words: str, heading: Heading, language: str) -> bool:
    first, *others = pattern(r"^(?i:@saint|@rank) ", language).sub("", words).split() or [""]
    if heading.has_forenames or (len(first) <= 2 and not others) or not is_forename(first, language):
        return False
    if " " in heading.head and is_forename(heading.head.partition(" ")[0], language):
        return False
    return all(word[0].isupper() or pattern("@particle|@rank", language).fullmatch(word) for word in others)
