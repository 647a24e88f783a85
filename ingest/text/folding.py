"""Words in a text, and their forms without old type, case, accents and punctuation."""

import re
import unicodedata

WORD = re.compile(r"\w+")
ACCENT = re.compile(r"[\u0300-\u036f]")
NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
LETTERS = re.compile(r"(?:[^\W\d_][\u0300-\u036f]*)+")
ITALICS_MARK = re.compile(r"\*(?:(?<![^\s(]\*)(?=[^\W\d])|(?<=[^\s(,;]\*))")
"""OCR programs mark italics with asterisks."""
OLD_TYPE = re.compile("[ſꝛʒﬀ-ﬆ\u0364\u00ad]")
MODERN_TYPE = str.maketrans(
    {"ſ": "s", "ꝛ": "r", "ʒ": "z", "\u0364": "\u0308", "\u00ad": ""}
    | {ligature: ligature.casefold() for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
WITHOUT_ACCENT = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})


def modern_type(text: str) -> str:
    """Replace what only old type has: long s, round r, ligatures, and the small e above a vowel."""
    return unicodedata.normalize("NFC", text.translate(MODERN_TYPE)) if OLD_TYPE.search(text) else text


def words(text: str) -> list[str]:
    """Split a text into its words and numbers, in lower case."""
    return WORD.findall(text.lower())


def fold(text: str) -> str:
    """Take away case and accents, and put one blank for whatever stands between words."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", modern_type(text)).casefold()
        text = ACCENT.sub("", decomposed).translate(WITHOUT_ACCENT)
    return text.lower() if text.isalnum() else NOT_ALPHANUMERIC.sub(" ", text.lower()).strip()


def bare_letters(text: str) -> str:
    """Fold a text and close it up."""
    return fold(text).replace(" ", "")
