"""What a heading announces: a letter, a part of the book, front matter, or the next headword."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from ingest.tei.vocabulary import WORDS, keyword

_MIN_SHARE_IN_ORDER = 0.8
_PART = "|".join(WORDS["part_words"])
_LETTERS = re.compile(r"\W*([^\W\d])(\W*\1)?\W*|\w{1,4}\.?(\s*[–—]\s*|\s+-\s+)\w{1,4}\.?|\w-\w\.?", re.IGNORECASE)
_PARTS = re.compile(
    rf"[\W\d]*|({_PART})\b\W*(\d+|[ivxlc]+|\w)\b.*|(\d+\.?|\w+(ter|tes|st|nd|rd|th|ier|me))\s+({_PART})\W*",
    re.IGNORECASE,
)


def is_letter_heading(heading: str) -> bool:
    """Tell whether this heads a letter of the alphabet: `B.`, `B b`, `Aa – Al`."""
    return bool(_LETTERS.fullmatch(heading))


def is_part_heading(heading: str) -> bool:
    """Tell whether this heads a numbered stretch of a book: `Tome II`, `Erster Band`, `3.`"""
    return bool(_PARTS.fullmatch(heading))


def is_matter_heading(heading: str) -> bool:
    """Tell whether this may head front or back matter: `Vorrede zur zweiten Auflage`, `To the Reader`."""
    first_phrase = re.split(r"[.,:(]| (?:to|of|zur|zum|des|der|de|du|à) ", heading.lower())[0]
    return keyword(first_phrase) in WORDS["matter_headings"] or keyword(heading) in WORDS["matter_headings"]


def initial(headword: str) -> str:
    return keyword(unicodedata.normalize("NFKD", headword[:8]))[:1]


def is_alphabetical(headwords: Sequence[str]) -> bool:
    """Tell whether these run through the alphabet, allowing for other times' ideas of it."""
    keys = [re.sub(r"\W", "", unicodedata.normalize("NFKD", headword).lower())[:2] for headword in headwords]
    rising = sum(before <= after and after[:1].isalpha() for before, after in pairwise(keys))
    return rising >= _MIN_SHARE_IN_ORDER * (len(keys) - 1)
