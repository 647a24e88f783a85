"""What each element means for an article's text: a rule for each, since their characters cannot just be joined."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ingest.records import Mark
from ingest.tei.document import Element
from ingest.tei.text import JOINED, LAYOUT, LINE, PARAGRAPH, Text, tidy
from ingest.tei.vocabulary import WORDS, child_named, look_in, name_of, plain, type_of

GAP = "[…]"
PRINTED = ("sic", "orig", "abbr", "am", "lem")
_ADDRESS = re.compile(r"\w+://|mailto:|urn:|www\.")


@dataclass(slots=True)
class Setting:
    """What is known at a point in a file: where it is in the book, and what the header has defined."""

    volume: str | None = None
    page: str | None = None
    renditions: dict[str, str] = field(default_factory=dict)
    glyphs: dict[str, str] = field(default_factory=dict)

    def turn(self, element: Element) -> None:
        """Take note of an element if it begins a page or a volume."""
        name = name_of(element.tag)
        unit = element.get("unit", "").lower() if name == "milestone" else name
        if unit in ("pb", "page"):
            volume, _, page = tidy(element.get("n", "")).rpartition(":")
            self.volume, self.page = self.volume or volume or None, page or None
        elif unit in WORDS["volume_types"]:
            self.volume = tidy(element.get("n", "")) or self.volume
        elif unit == "fw" and not self.page and type_of(element) in ("pagenum", "pageno", "page"):
            self.page = plain(element) or None

    def look_of(self, element: Element) -> str:
        name, description = name_of(element.tag), ""
        if name != "hi":
            description = name if name in _EMPHASES else ""
        elif not element.attrib:
            return "italic"
        for pointer in element.get("rendition", "").split():
            description += " " + self.renditions.get(pointer.lstrip("#"), pointer)
        return look_in(f"{description} {element.get('rend', '')} {element.get('style', '')}")


class Transcript(Text):
    """The text of some elements, with the marks on it and what stood outside its flow."""

    __slots__ = ("asides", "edited", "head", "marks", "page", "setting", "signature")

    def __init__(self, setting: Setting, head: Element | None = None, *, edited: bool = False) -> None:
        """`head` is left out. `edited` takes the editor's side of each choice instead of the printer's."""
        super().__init__()
        self.setting, self.head, self.edited = setting, head, edited
        self.page = setting.page
        self.marks: list[tuple[Any, int, int, str]] = []
        self.asides: list[Element] = []
        self.signature: str | None = None

    def add(self, element: Element) -> None:
        _rule_for(element.tag)(self, element)

    def add_content(self, element: Element) -> None:
        if characters := element.text:
            self.write(characters)
        if len(element):
            for child in element:
                if child is self.head:
                    self.page = self.setting.page
                    _left_out(self, child)
                else:
                    _rule_for(child.tag)(self, child)
                if characters := child.tail:
                    self.write(characters)

    def add_marked(self, element: Element, kind: str, value: str = "") -> None:
        start = self.length
        self.add_content(element)
        self.marks.append((kind, start, self.length, value))

    def finish(self) -> tuple[str, tuple[Mark, ...]]:
        """The text with its notes and captions after it, and the marks in order, outer ones first."""
        for aside in self.asides:
            self.part(PARAGRAPH)
            self.add_marked(aside, "note")
        written = str(self)
        # An accent may have stood in an element of its own.
        text = written if len(self.pieces) < 2 else unicodedata.normalize("NFC", written)
        marks = []
        for kind, start, end, value in reversed(self.marks):
            if len(text) != len(written):
                start, end = (len(unicodedata.normalize("NFC", written[:at])) for at in (start, end))
            end = min(end, len(text))
            if start < end:
                marks.append(Mark(kind, start + (text[start] in " \n"), end, value))
            elif kind == "reference" and value:
                marks.append(Mark(kind, end, end, value))
        marks.sort(key=lambda mark: (mark.start, -mark.end))
        return text, tuple(marks)


def words_of(element: Element, setting: Setting, *, edited: bool = False) -> str:
    """A short element's text on one line, without its notes."""
    if not len(element):
        return tidy(element.text or "")
    transcript = Transcript(Setting(renditions=setting.renditions, glyphs=setting.glyphs), edited=edited)
    transcript.add_content(element)
    return unicodedata.normalize("NFC", str(transcript).replace("\n", " "))


def _left_out(out: Transcript, element: Element) -> None:
    if len(element):
        for page in element.iter("{*}pb"):
            out.setting.turn(page)
        out.asides.extend(element.iterfind("{*}note"))


def _paragraph(out: Transcript, element: Element) -> None:
    out.gap = PARAGRAPH
    out.add_content(element)
    out.gap = PARAGRAPH


def _field(out: Transcript, element: Element) -> None:
    """Data-minded files put no blanks between the parts of an entry."""
    out.part(LAYOUT)
    out.add_content(element)
    out.part(LAYOUT)


def _marked(kind: str, gap: int = 0) -> "Rule":
    def rule(out: Transcript, element: Element) -> None:
        out.part(gap)
        out.add_marked(element, kind)
        out.part(gap)

    return rule


def _break(out: Transcript, element: Element) -> None:
    out.part(JOINED if element.get("break") == "no" or element.get("type") in ("inWord", "worddiv") else LINE)


def _turn(out: Transcript, element: Element) -> None:
    out.setting.turn(element)
    if not out.pieces and out.head is None:
        out.page = out.setting.page
    if name_of(element.tag) != "milestone" or element.get("unit") in ("page", "column", "line"):
        _break(out, element)


def _glyph(out: Transcript, element: Element) -> None:
    name = element.get("ref", "").lstrip("#")
    if "EOL" in name and "hyphen" in name:
        out.part(JOINED)
    else:
        out.write(element.text or out.setting.glyphs.get(name, GAP))


def _gap(out: Transcript, element: Element) -> None:
    # Some encoders leave a gap where they have mended a broken word.
    if not type_of(element).startswith("hyphen"):
        out.write(GAP)


def _choice(out: Transcript, element: Element) -> None:
    if len(element):
        out.add_content(min(element, key=lambda branch: (name_of(branch.tag) in PRINTED) == out.edited))
    else:
        out.add_content(element)


def _unindent(element: Element) -> None:
    """Remove the line breaks that a pretty-printer puts around an only child."""
    if len(element) == 1:
        before, after = element.text or "", element[0].tail or ""
        if "\n" in before and "\n" in after and (before + after).isspace():
            element.text = element[0].tail = None


def _emphasis(out: Transcript, element: Element) -> None:
    _unindent(element)
    if look := out.setting.look_of(element):
        out.add_marked(element, "emphasis", look)
    else:
        out.add_content(element)


def _term(out: Transcript, element: Element) -> None:
    if type_of(element) in ("headword", "lemma"):
        _unindent(element)
        out.add_marked(element, "headword")
    else:
        _emphasis(out, element)


def _reference(out: Transcript, element: Element) -> None:
    _unindent(element)
    target = next(iter(element.get("target", "").split(" #")))
    if type_of(element) in WORDS["outward_references"] or _ADDRESS.match(target):
        out.add_content(element)
    else:
        out.add_marked(element, "reference", tidy(target.rpartition("#")[2]))


def _name(out: Transcript, element: Element) -> None:
    if (kind := type_of(element)) in ("person", "place"):
        out.add_marked(element, kind)
    else:
        out.add_content(element)


def _example(out: Transcript, element: Element) -> None:
    """The `quote` of a translation or an etymon quotes no use of the word."""
    parent = element.getparent()
    if parent is not None and name_of(parent.tag) == "cit" and type_of(parent) not in WORDS["example_types"]:
        _field(out, element)
    else:
        _QUOTATION(out, element)


def _sense(out: Transcript, element: Element) -> None:
    previous, following = element.getprevious(), element.getnext()
    follows_one = previous is not None and previous.tag == element.tag
    out.part(PARAGRAPH if follows_one else LAYOUT)
    number = element.get("n", "")
    if number or follows_one or (following is not None and _has_twin(element)) or _has_twin(element, preceding=True):
        out.add_marked(element, "sense", tidy(number))
    else:
        out.add_content(element)
    out.part(LAYOUT)


def _has_twin(element: Element, *, preceding: bool = False) -> bool:
    return next(element.itersiblings(element.tag, preceding=preceding), None) is not None


def _definition(out: Transcript, element: Element) -> None:
    (_sense if element.get("n") else _field)(out, element)


def _nested_entry(out: Transcript, element: Element) -> None:
    head = element.xpath("(*|*[local-name()='dictScrap']/*)[local-name()='form' or local-name()='orth'][1]")
    head = (head[0].xpath(".//*[local-name()='orth' or local-name()='term']") or head) if head else []
    out.part(PARAGRAPH)
    out.add_marked(element, "entry", words_of(head[0], out.setting) if head else "")
    out.part(LAYOUT)


def _division(out: Transcript, element: Element) -> None:
    head = child_named(element, "head")
    out.part(PARAGRAPH)
    if type_of(element) in WORDS["article_types"]:
        out.add_marked(element, "entry", "" if head is None else words_of(head, out.setting))
    elif type_of(element) == "sense":
        out.add_marked(element, "sense", tidy(element.get("n", "")))
    else:
        out.add_content(element)
    out.part(PARAGRAPH)


def _note(out: Transcript, element: Element) -> None:
    """A note that interrupts a sentence goes to the end; one that is a field of an entry stays."""
    place, previous, parent = element.get("place"), element.getprevious(), element.getparent()
    if place == "inline":
        _INLINE_NOTE(out, element)
    elif place or parent is None or name_of(parent.tag) not in _HOLDERS_OF_FIELDS or "foot" in type_of(element):
        out.asides.append(element)
    elif ((parent.text if previous is None else previous.tail) or "").strip(" \t\n,.:;"):
        out.asides.append(element)
    else:
        _field(out, element)


def _figure(out: Transcript, element: Element) -> None:
    out.part(LAYOUT)
    out.asides.append(element)


def _signature(out: Transcript, element: Element) -> None:
    if name := words_of(element, out.setting):
        out.signature = name if out.signature in (None, name) else f"{out.signature}; {name}"


def _citation(out: Transcript, element: Element) -> None:
    """A bare author in a paragraph of its own, or after the last full stop, has signed the article."""
    parent = element.getparent()
    if len(element) == 1 and name_of(element[0].tag) == "author" and parent is not None and element.getnext() is None:
        alone = not f"{element.text or ''}{element[0].tail or ''}{element.tail or ''}".strip()
        ends = name_of(parent.tag) in ("p", "def") and parent.getnext() is None and str(out).endswith(".")
        if alone and name_of(parent.tag) != "cit" and (out.gap == PARAGRAPH or ends):
            _signature(out, element)
            return
    _field(out, element)


Rule = Callable[[Transcript, Element], None]

_QUOTATION = _marked("quotation", LAYOUT)
_INLINE_NOTE = _marked("note", LAYOUT)
_EMPHASES = ("b", "strong", "i", "em", "emph", "sc")
_HOLDERS_OF_FIELDS = ("entry", "entryfree", "dictscrap", "sense", "hom", "re", "form", "etym", "cit", "gramgrp")
_RULES: dict[Rule, str] = {
    _paragraph: "p ab head item list lg l table row closer opener trailer dateline epigraph argument sp center",
    _field: (
        "form orth pron gramgrp gram pos gen number case per tns mood itype subc colloc usg etym cit xr lbl label cell "
        "dictscrap tr trans eg"
    ),
    _break: "lb br",
    _turn: "pb cb milestone fw",
    _left_out: "index figdesc desc graphic binaryobject del interp interpgrp certainty precision",
    _glyph: "g",
    _gap: "gap",
    lambda out, _: out.part(LINE): "space",
    _choice: "choice app",
    _emphasis: " ".join(("hi", *_EMPHASES)),
    _term: "term",
    _reference: "ref ptr xref",
    _name: "name rs",
    _marked("person"): "persname",
    _marked("place"): "placename geogname settlement country region",
    _marked("quotation"): "q",
    _marked("quotation", PARAGRAPH): "blockquote",
    _example: "quote",
    _sense: "sense hom",
    _definition: "def",
    _nested_entry: "entry entryfree re",
    _division: "div",
    _note: "note",
    _figure: "figure",
    _signature: "signed byline docauthor",
    _citation: "bibl",
}
_RULE_BY_NAME = {name: rule for rule, names in _RULES.items() for name in names.split()}


@lru_cache(maxsize=1024)
def _rule_for(tag: str) -> Rule:
    return _RULE_BY_NAME.get(name_of(tag), Transcript.add_content)
