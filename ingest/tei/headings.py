"""What a heading announces: a letter, a part of the book, front matter, or the next headword."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from ingest.tei.vocabulary import WORDS, keyword
from ingest.text.folding import bare_letters

_MIN_SHARE_IN_ORDER = 0.8
_PART = "|".join(WORDS["part_words"])
_LETTERS = re.compile(r"\W*([^\W\d])(\W*\1)?\W*|\w{1,4}\.?(\s*[–—]\s*|\s+-\s+)\w{1,4}\.?|\w-\w\.?", re.IGNORECASE)
_SUBJECT_LABEL = re.compile(r"\([^\W\d]{3}[^()\d]*\)\.?")
_FURTHER_WORDS = re.compile(r"[^\W\d]{0,2}([ -][^\s\d]+){0,2}")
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


def is_subject_label(heading: str) -> bool:
    """Tell whether this only names a field of knowledge: `(Musique.)`"""
    return bool(_SUBJECT_LABEL.fullmatch(heading))


def names_sub_article(heading: str, headword: str, opening: str) -> bool:
    """Tell whether a heading inside an article names a thing of its own, and not a section such as `History`.

    It does if it takes up the headword (`Note (Commerce)`, `Note of hand`), or if the text opens as an article does,
    with the same words and a comma.
    """
    name, word = (re.split("[,(]", words.casefold())[0].strip(" .*") for words in (heading, headword))
    if not (name and word):
        return False
    takes_up_headword = name.startswith(word) and _FURTHER_WORDS.fullmatch(name.removeprefix(word))
    return bool(takes_up_headword) or opening.casefold().lstrip("* ").startswith(f"{name},")


def order_key(headword: str) -> str:
    """Tell where a word stands in an alphabet that, as old ones do, counts I with J and U with V."""
    return bare_letters(headword).replace("j", "i").replace("v", "u")


def is_alphabetical(headwords: Sequence[str]) -> bool:
    """Tell whether these run through the alphabet, allowing for other times' ideas of it."""
    keys = [re.sub(r"\W", "", unicodedata.normalize("NFKD", headword).lower())[:2] for headword in headwords]
    rising = sum(before <= after and after[:1].isalpha() for before, after in pairwise(keys))
    return rising >= _MIN_SHARE_IN_ORDER * (len(keys) - 1)
