"""What encoders call the parts of a dictionary and the styles of type, in several languages."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files

from ingest.languages import BUILT_IN
from ingest.records import UNDETERMINED
from ingest.tei.document import Element
from ingest.tei.elements import child_named, is_blank, name_of

WORDS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
ENTRIES = frozenset({"entry", "entryfree"})
MILESTONES = frozenset({"pb", "cb", "lb", "fw", "milestone"})
"""These elements stand where a line, a column or a page ends."""
LANGUAGES = sorted(file.stem for file in BUILT_IN.glob("*.toml") if file.stem != UNDETERMINED)
"""Until a work's language is known, the reader tries the words of all these."""

_SECONDARY_FORMS = frozenset([*WORDS["editorial_forms"], "variant", "inflected"])
_LEMMAS = ("lemma", "headword", "main")
_WORDLESS = MILESTONES | {"anchor", "index", "figure", "idno"}
_STYLES = {word: style for style, words in WORDS["styles"].items() for word in words}


@lru_cache(maxsize=1024)
def keyword(value: str) -> str:
    """Normalise a value to the form in which the vocabulary lists it."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", value).lower())


def type_of(element: Element) -> str:
    return keyword(element.get("type", ""))


def opening_child(element: Element) -> Element | None:
    """Find the child that holds an element's first words, if one does."""
    if (element.text or "").strip(" \t\n*†"):
        return None
    for child in element:
        if name_of(child.tag) not in _WORDLESS and type_of(child) not in WORDS["metadata_types"]:
            return child
        if not is_blank(child.tail):
            break
    return None


def is_typed_article(division: Element) -> bool:
    kinds = (type_of(division), keyword(division.get("subtype", "")), keyword(index_value(division, "objecttype")))
    return any(kind in WORDS["article_types"] for kind in kinds)


def index_value(division: Element, kind: str) -> str:
    """Read what a division's `index` elements say of it, as in `<index type="author" value="…"/>`."""
    for index in division.iterchildren("{*}index"):
        if index.get("type") == kind:
            return " ".join(unicodedata.normalize("NFC", index.get("value", "")).split())
    return ""


def spellings_of(holder: Element, *, in_form: bool = False) -> list[Element]:
    """Find the elements that spell an entry's own headword. Those in its senses and etymology are other words."""
    found: list[Element] = []
    for child in holder:
        name = name_of(child.tag)
        if name == "orth" or (name == "term" and in_form):
            found.append(child)
        elif name == "dictscrap":
            found += spellings_of(child)
        elif name == "form" and not (found and type_of(child) in WORDS["other_forms"]):
            inner = spellings_of(child, in_form=True) if len(child) else []
            # A form without an `orth` is itself the spelling, unless it only says how to pronounce one.
            inner = inner or ([] if in_form or (found and child_named(child, "pron") is not None) else [child])
            outranks = found and type_of(child) in _LEMMAS and kind_of_spelling(found[0]) in _SECONDARY_FORMS
            found = inner + found if outranks else found + inner
    return found


def kind_of_spelling(spelling: Element) -> str:
    return type_of(spelling) or type_of(spelling.getparent())


@lru_cache(maxsize=1024)
def style_in(description: str) -> str:
    """Pick the most striking style that a `rend` or a piece of CSS names: bold, spaced, smallcaps, italic, or none."""
    description = re.sub(r"(?i)\b(small|petites)\s+(?=cap)", r"\1", description)
    found = {_STYLES.get(keyword(word)) for word in re.split(r"[\s:;,#()]+", description)}
    return next((style for style in WORDS["styles"] if style in found), "")
