"""What a printed headword says: the word, the names of its subject, and what narrows them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ingest.languages import pattern
from ingest.statements.facts import is_about_person
from ingest.text.folding import fold, modern_type
from ingest.text.names import are_alike, expand_forenames, is_forename, tidy_case, title_case
from ingest.text.spelling import modernise_headword

MAX_HEADWORD = 300
SIGNS = "*†‡✝☞¶°+"
"""These mark a word as obsolete, rare or added."""
SIGN = re.compile(rf"^[{SIGNS} ]+|(?<=\w) ?[†‡✝*]+(?=[.,]?$|,| \()")
HOMOGRAPH_NUMBER = re.compile(
    r"^(?:(?:\d{1,2}|I{1,3}|IV)[.)] |\d ?(?=[^\W\d_]{3}))(?=[^\W\d_]+(?:[.,]?$|, | \())"
    r"|[⁰¹²³⁴-⁹]+(?=[^\W\d_]{2})|(?<=[^\W\d_]{2})[⁰¹²³⁴-⁹]+"
    r"|\s*[(\[](?:\d{1,3}|I{1,3}|IV)\.?[)\]]"
    r"|(?<=[^\W\d_]{3})\d{1,2}$"
    r"|(?<=[^\W\d_]{2})[.,]? \d{1,2}(?:\.?\)|\.)(?=,?$|, | \()"
)
WORD_AND_NUMBER = re.compile(r"([^\W\d_][\w'’-]+),? \d(?=,?$|, | \()")
"""Without a stop or a bracket, only a low number after a single word counts homographs: not so in `Psalm 23`."""
WORD_AND_NUMERAL = re.compile(rf"[{SIGNS} ]*([^\W\d_][\w'’-]+)([.,]? (?:I{{1,3}}|I?V|VI{{1,3}})\.?)(?=,?$|, | \()")
RULER = r"\b(?:@reign|@born|@died)(?!\w)"
RULER_WINDOW = 200
QUALIFIER_BRACKET = re.compile(r"\s+[(\[]([^()\[\]]*)[)\]]?")
COMMA = re.compile(r", |(?<=[^\W\d_]{2}),(?=[^\W\d_])")
LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d_] ){3,}[^\W\d_](?!\w)")
ALTERNATIVE = r"\s+/\s+|;\s+|(?:,?\s+(?:@or|@also)|, &)(?:\s+@also)*\s+"
EPITHET = r"(?:@article|@particle) @capital[^\s,]+$|[IVX]+\.?$"
"""An epithet follows a name although a comma parts them: `Alexander, der Große`."""
INVERTED_PART = r"(?i:@saint|@adjective|(?:.* )?@particle)$"
"""These words precede a name although they are printed after it: `Alpen, Julische`, `Wight, Isle of`."""
DESCRIPTION = r"(?:@article |@subject_opener |(?:\S+ )?(?i:@woman|@man|@person|@kind)(?!\w))"
TITLE_AND_PLACE = r"(?i:@woman|@man) (@particle @capital[^\s,]+)$"


@dataclass(frozen=True, slots=True)
class Heading:
    head: str
    """The article is filed under this word, which is as printed but for capitals."""
    word: str
    names: tuple[str, ...]
    qualifier: str = ""
    has_forenames: bool = False


def join_spaced_letters(text: str) -> str:
    """Join a word that is letter-spaced with real blanks."""
    return LETTER_SPACED.sub(lambda spaced: spaced[0].replace(" ", ""), text)


def heading_of(headword: str, text: str, language: str) -> Heading:
    """Take a headword apart with the help of its article, which shows whether it names a person."""
    definition = text.removeprefix(headword)
    numbered = WORD_AND_NUMERAL.match(headword)
    if numbered and not _is_regnal(numbered, definition, language):
        headword = numbered[1] + headword[numbered.end() :]
    return read_heading(headword, language, ", " in headword and is_about_person(definition, language))


def _is_regnal(numbered: re.Match[str], definition: str, language: str) -> bool:
    """Tell the numeral of `Karl II` from that of `Tau II`, which only counts homographs."""
    name, numeral = numbered.groups()
    opening = (numbered.string[numbered.end() :] + " " + definition[:RULER_WINDOW]).lstrip(" ,.:")
    if is_forename(tidy_case(name, language), language) or pattern(RULER, language).search(opening):
        return True
    if pattern(r"@see ", language).match(opening):
        return numeral.endswith(".")
    # "Ein Mensch ohne Verstand" is a kind of person, but "a king of Egypt" is one person.
    is_kind = pattern(r"(?i:@indefinite) (?![^.;]*\b@particle @capital)", language).match(opening)
    return not is_kind and is_about_person(opening, language)


def is_ending(part: str, head: str, language: str) -> bool:
    """Tell whether a part is only an inflected ending of the head: `Doré, ée`, `Brumeux, EUSE`, `Haus, -es`."""
    ending = part.lower().removesuffix(".")
    if pattern(r"-[^\W\d]{1,4}|@feminine_ending", language).fullmatch(ending):
        return not is_forename(part, language)
    added = pattern(r"-?([^\W\d]*?)(?:(?<=([^\W\d]))\2)?@feminine_letter", language).fullmatch(ending)
    return bool(added and len(added[1]) < len(head) and fold(head).endswith(fold(added[1])))


@lru_cache(maxsize=64)
def read_heading(headword: str, language: str, of_person: bool = False) -> Heading:
    """Take a headword apart. Only its article shows whether `Acht, Bann` is a list or a person, hence `of_person`."""
    printed = modern_type(headword[:MAX_HEADWORD])
    if printed.isalpha():
        head = tidy_case(printed, language)
        return Heading(head, _normal_form(head, language), (head,))
    printed = _without_marks(join_spaced_letters(printed))
    printed = pattern(r"(?<=\w)\((?i:@feminine_letter|@feminine_ending)\)", language).sub("", printed)
    brackets = [tidy_case(bracket.strip(), language) for bracket in QUALIFIER_BRACKET.findall(printed)]
    first, *alternatives = pattern(ALTERNATIVE, language).split(QUALIFIER_BRACKET.sub("", printed))
    head, *parts = (_trimmed(part, language) for part in COMMA.split(first))
    head = pattern(r"^(?=@capital)@indefinite (?=@capital[a-z]+$)", language).sub("", head) or headword[:MAX_HEADWORD]
    fuller: list[str] = []
    others: list[str] = []
    qualifiers: list[str] = []
    has_forenames = False
    for part in filter(None, [*parts, *brackets]):
        if _is_grammar(part, language) or is_ending(part, head, language):
            continue
        if pattern(EPITHET, language).match(part):
            fuller.append(f"{head} {part}")
        elif is_forename(part.partition(" ")[0], language) and not has_forenames:
            fuller.append(f"{expand_forenames(part, language)} {head}")
            has_forenames = True
        elif pattern(INVERTED_PART, language).match(part) and part not in brackets:
            fuller.append(f"{fuller.pop().removesuffix(head) if fuller else ''}{part} {head}")
        elif part in brackets and are_alike(part, head):
            others.append(part)
        elif part in brackets or qualifiers or has_forenames or pattern(DESCRIPTION, language).match(part):
            qualifiers.append(part)
            if titled := pattern(TITLE_AND_PLACE, language).search(part):
                fuller.append(f"{head} {titled[1]}")
        elif of_person and not is_forename(head, language):
            fuller.append(f"{part} {head}")
            has_forenames = True
        else:
            others.append(part)
    for alternative in alternatives:
        other, *after = (_trimmed(part, language) for part in alternative.split(", "))
        others += [other, *(part for part in after if not is_ending(part, other, language))]
    names = tuple(dict.fromkeys(filter(None, [*fuller, head, *others]))) or (head,)
    return Heading(head, _normal_form(head, language), names, ", ".join(qualifiers), has_forenames)


def _without_marks(printed: str) -> str:
    """Take away daggers and the like, and the number that tells homographs apart."""
    bare = HOMOGRAPH_NUMBER.sub("", SIGN.sub("", printed))
    numbered = WORD_AND_NUMBER.match(bare)
    return numbered[1] + bare[numbered.end() :] if numbered else bare


def _is_grammar(part: str, language: str) -> bool:
    """Tell whether a part is an article or a label, which may have lost its full stop at the end of the headword."""
    is_label = pattern("@grammar", language).fullmatch(f"{part}.")
    return bool(is_label or pattern("(?i:@article|@grammar)", language).fullmatch(part))


def _trimmed(part: str, language: str) -> str:
    part = tidy_case(part.strip(" ,;:*"), language)
    is_abbreviated = not part[-4:-1].islower() or is_forename(part.rpartition(" ")[2], language)
    return part if is_abbreviated else part.removesuffix(".")


def _normal_form(head: str, language: str) -> str:
    # Lower case first, so that no difference of case can lead to two words.
    return title_case(modernise_headword(head.lower().rstrip(".") or head, language), language)
