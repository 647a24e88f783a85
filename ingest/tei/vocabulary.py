"""What elements, types and headings are called, whatever the namespace, the case or the language."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise

from ingest.tei.document import Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

WORDS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
ENTRIES = frozenset({"entry", "entryfree"})
TURNS = frozenset({"pb", "cb", "lb", "fw", "milestone"})
"""Where a line, a column or a page ends."""

_LOOKS = {word: look for look, words in WORDS["looks"].items() for word in words}
_PART = "|".join(WORDS["part_words"])
_LETTERS = re.compile(r"\W*([^\W\d])(\W*\1)?\W*|\w{1,4}\.?(\s*[–—]\s*|\s+-\s+)\w{1,4}\.?|\w-\w\.?", re.IGNORECASE)
_PARTS = re.compile(
    rf"[\W\d]*|({_PART})\b\W*(\d+|[ivxlc]+|\w)\b.*|(\d+\.?|\w+(ter|tes|st|nd|rd|th|ier|me))\s+({_PART})\W*",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def name_of(tag: str) -> str:
    """In lower case and without namespace; `div1` and its like are `div`."""
    name = tag.rpartition("}")[2].lower()
    return "div" if re.fullmatch(r"div\d", name) else name


@lru_cache(maxsize=1024)
def keyword(value: str) -> str:
    """A value as the vocabulary writes it."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", value).lower())


def type_of(element: Element) -> str:
    return keyword(element.get("type", ""))


def child_named(element: Element, name: str) -> Element | None:
    for child in element:
        if name_of(child.tag) == name:
            return child
    return None


def language_on(element: Element) -> str:
    for key, value in element.items():
        if key == XML_LANG or key == "lang":
            return str(value)
    return ""


def text_before(element: Element) -> str:
    """The characters between an element and the tag before it."""
    previous = element.getprevious()
    return (element.getparent().text if previous is None else previous.tail) or ""


def first_words(element: Element) -> Element | None:
    """The child that holds an element's first words, if one does."""
    if (element.text or "").strip(" \t\n*†"):
        return None
    for child in element:
        if name_of(child.tag) not in TURNS and name_of(child.tag) not in ("anchor", "index", "figure"):
            return child
        if (child.tail or "").strip():
            break
    return None


def is_typed_article(division: Element) -> bool:
    kinds = (type_of(division), keyword(division.get("subtype", "")), keyword(indexed(division, "objecttype")))
    return any(kind in WORDS["article_types"] for kind in kinds)


def indexed(division: Element, kind: str) -> str:
    """What a division's `index` elements say of it, as in `<index type="author" value="…"/>`."""
    for index in division.iterchildren("{*}index"):
        if index.get("type") == kind:
            return " ".join(unicodedata.normalize("NFC", index.get("value", "")).split())
    return ""


def spellings_of(holder: Element, *, in_form: bool = False) -> list[Element]:
    """The elements that spell an entry's own headword. Those in its senses and etymology are other words."""
    found = []
    for child in holder:
        name = name_of(child.tag)
        if name == "orth" or (name == "term" and in_form):
            found.append(child)
        elif name == "dictscrap":
            found += spellings_of(child)
        elif name == "form" and not (found and type_of(child) in WORDS["other_forms"]):
            inner = spellings_of(child, in_form=True) if len(child) else []
            # A form without an `orth` is itself the spelling, unless it only says how to pronounce one.
            found += inner or ([] if in_form or (found and child_named(child, "pron") is not None) else [child])
    return found


def plain(element: Element) -> str:
    """All the characters in an element, for telling what it is. Not for its text."""
    return " ".join(unicodedata.normalize("NFC", "".join(element.itertext())).split())


@lru_cache(maxsize=1024)
def look_in(description: str) -> str:
    """The most striking look that a `rend` or a piece of CSS names: bold, spaced, smallcaps, italic, or none."""
    found = {_LOOKS.get(keyword(word)) for word in re.split(r"[\s:;,#()]+", description)}
    return next((look for look in WORDS["looks"] if look in found), "")


def is_letter(heading: str) -> bool:
    """Whether this heads a letter of the alphabet: `B.`, `B b`, `Aa – Al`."""
    return bool(_LETTERS.fullmatch(heading))


def is_part(heading: str) -> bool:
    """Whether this heads a numbered stretch of a book: `Tome II`, `Erster Band`, `3.`"""
    return bool(_PARTS.fullmatch(heading))


def names_matter(heading: str) -> bool:
    """Whether this may head front or back matter: `Vorrede zur zweiten Auflage`, `To the Reader`."""
    first_phrase = re.split(r"[.,:(]| (?:to|of|zur|zum|des|der|de|du|à) ", heading.lower())[0]
    return keyword(first_phrase) in WORDS["matter_headings"] or keyword(heading) in WORDS["matter_headings"]


def initial(headword: str) -> str:
    return keyword(unicodedata.normalize("NFKD", headword[:8]))[:1]


def in_order(headwords: Sequence[str]) -> bool:
    """Whether these run through the alphabet, allowing for other times' ideas of it."""
    keys = [re.sub(r"\W", "", unicodedata.normalize("NFKD", headword).lower())[:2] for headword in headwords]
    rising = sum(before <= after and after[:1].isalpha() for before, after in pairwise(keys))
    return rising >= 0.8 * (len(keys) - 1)
