"""What a printed headword says: the word, the names of its subject, and what narrows them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ingest.languages import pattern
from ingest.text.folding import modern_type
from ingest.text.names import are_alike, expand_forenames, is_forename, tidy_case, title_case
from ingest.text.spelling import modernise

MAX_HEADWORD = 300
HOMOGRAPH_NUMBER = re.compile(r"^\d{1,2}[.)] (?=[^\W\d_]+$)|\s*[(\[]\d{1,2}\.?[)\]]|(?<=[^\W\d_]{3})[\d⁰¹²³⁴-⁹]{1,2}$")
QUALIFIER_BRACKET = re.compile(r"\s+[(\[]([^()\[\]]*)[)\]]?")
LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d_] ){3,}[^\W\d_](?!\w)")
ALTERNATIVE = r"\s+/\s+|;\s+|,?\s+(?:@or|@also)\s+"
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


@lru_cache(maxsize=64)
def read_heading(headword: str, language: str, of_person: bool = False) -> Heading:
    """Take a headword apart. Only its article shows whether `Acht, Bann` is a list or a person, hence `of_person`."""
    printed = modern_type(headword[:MAX_HEADWORD])
    if printed.isalpha():
        head = tidy_case(printed, language)
        return Heading(head, _normal_form(head, language), (head,))
    printed = HOMOGRAPH_NUMBER.sub("", join_spaced_letters(printed))
    brackets = [tidy_case(bracket.strip(), language) for bracket in QUALIFIER_BRACKET.findall(printed)]
    first, *alternatives = pattern(ALTERNATIVE, language).split(QUALIFIER_BRACKET.sub("", printed))
    head, *parts = (_trimmed(part, language) for part in first.split(", "))
    head = pattern(r"^(?=@capital)@indefinite (?=@capital[a-z]+$)", language).sub("", head) or headword[:MAX_HEADWORD]
    fuller: list[str] = []
    others: list[str] = []
    qualifiers: list[str] = []
    has_forenames = False
    for part in filter(None, [*parts, *brackets]):
        if pattern(r"(?i:@article|@grammar)$", language).match(part):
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
    others += [_trimmed(part, language) for alternative in alternatives for part in alternative.split(", ")]
    names = tuple(dict.fromkeys(filter(None, [*fuller, head, *others]))) or (head,)
    return Heading(head, _normal_form(head, language), names, ", ".join(qualifiers), has_forenames)


def _trimmed(part: str, language: str) -> str:
    part = tidy_case(part.strip(" ,;:*"), language)
    is_abbreviated = not part[-4:-1].islower() or is_forename(part.rpartition(" ")[2], language)
    return part if is_abbreviated else part.removesuffix(".")


def _normal_form(head: str, language: str) -> str:
    # Lower case first, so that no difference of case can lead to two words.
    return title_case(modernise(head.lower().rstrip(".") or head, language), language)
