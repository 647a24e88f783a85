"""An element's name, children and characters, read the same way whatever the namespace or the case."""

import re
import unicodedata
from functools import lru_cache

from ingest.tei.document import Element

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

LEFT_OUT = "leftout"
"""An element that is no part of the text gets this tag, and stays in the tree for the page breaks in it."""


@lru_cache(maxsize=1024)
def name_of(tag: str) -> str:
    """Give a tag in lower case and without namespace. `div1` and its like are `div`."""
    name = tag.rpartition("}")[2].lower()
    return "div" if re.fullmatch(r"div\d", name) else name


def child_named(element: Element, name: str) -> Element | None:
    return next((child for child in element if name_of(child.tag) == name), None)


def language_on(element: Element) -> str:
    return str(element.get(XML_LANG, element.get("lang", ""))) if element.keys() else ""


def is_blank(*texts: str | None) -> bool:
    return not "".join(filter(None, texts)).strip()


def loose_text(element: Element) -> str:
    """Join the characters that stand in an element but in none of its children."""
    return " ".join([element.text or "", *(child.tail or "" for child in element)])


def text_before(element: Element) -> str:
    """Return the characters between an element and the tag before it."""
    previous = element.getprevious()
    return (element.getparent().text if previous is None else previous.tail) or ""


def flat_text(element: Element) -> str:
    """Join all the characters in an element. This serves to tell what it is, but not as an article's text."""
    return " ".join(unicodedata.normalize("NFC", "".join(element.itertext())).split())
