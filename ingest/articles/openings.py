"""The wording with which articles open, as against the wording of any other sentence."""

from enum import IntEnum

from ingest.languages import pattern
from ingest.text.names import is_forename

WINDOW = 200
BRACKETS = r"(?:,? ?[(\[][^()\[\]\n]{1,120}[)\]])"
NOUN = r"(?i:@kind|@person|@man|@woman)(?!\w)"
FIELD = r"@subject_opener(?: |(?<=['’]))\*?(?:@subject_words\*?[,.;]|(?:\w+ )?@subject\b)"
FIRM = (
    rf"{BRACKETS}*+(?:"
    rf"[,.;:] \*?(?!@goes_on\b)(?:@indefinite |@one @of |@or |@same_as|@born |@grammar|{FIELD})"
    rf"|[,;:] (?!@goes_on\b)(?:\S+ ){{0,2}}{NOUN}"
    r"|, (?!@capital)@definite |[,.]? (?:@see) \*?\w|,? (?:\w+ )?@defines\b"
    rf"| {FIELD}| @or @capital[^\s,]+,| @indefinite (?:\S+ ){{0,4}}{NOUN}"
    r")"
    r"|,? [(\[]\*?(?:@language|@origin|@pronounced|@subject|@grammar)(?!\w)"
)
PLAIN = (
    rf"{BRACKETS}++[,.;:]? (?!@goes_on\b)|[,;:] (?!@goes_on\b)\S|\. (?i:@indefinite) "
    r"| (?:@means )?(?:@article|@correlative|@one @of|@same_as|@or) "
)
FAINT = r" @means\b|\.\s\S"
FORENAME = r",? \(?(?:(?:@rank|@saint) )?([^\W\d_][\w-]+)(?: [\w.'’-]+){0,4}[,)]"


class Opening(IntEnum):
    """How much the words after a headword sound like the start of an article."""

    NONE = 0
    FAINT = 1
    """Many sentences begin so: `Bottles are made of`."""
    PLAIN = 2
    """`Bottle is a vessel`, or `Bottle, something that`."""
    FIRM = 3
    """`Bottle, in Commerce, a vessel`, or `Bottle. See Glass`."""


def opening_at(text: str, position: int, language: str) -> Opening:
    """Judge the wording that follows a headword which ends at this position."""
    wording = text[position : position + WINDOW].lstrip("*")
    if pattern(FIRM, language).match(wording):
        return Opening.FIRM
    named = pattern(FORENAME, language).match(wording)
    if named and wording[0] + wording[1] in (", ", " (") and is_forename(named[1], language):
        return Opening.FIRM
    if pattern(PLAIN, language).match(wording):
        return Opening.PLAIN
    return Opening.FAINT if pattern(FAINT, language).match(wording) else Opening.NONE
