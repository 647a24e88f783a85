"""What each element means for an article's text: a rule for each, since their characters cannot just be joined."""

import re
from collections.abc import Callable
from functools import lru_cache

from ingest.records import Mark
from ingest.tei.context import EMPHASES, FileContext
from ingest.tei.document import Element
from ingest.tei.text import JOINED, LAYOUT, LINE, NOTHING, PARAGRAPH, tidy
from ingest.tei.transcript import Transcript
from ingest.tei.vocabulary import WORDS, child_named, is_typed_article, name_of, spellings_of, text_before, type_of

Rule = Callable[[Transcript, Element], None]

GAP = "[…]"
_PRINTED = ("sic", "orig", "abbr", "am", "lem")
_HOLDERS_OF_FIELDS = ("entry", "entryfree", "dictscrap", "sense", "hom", "re", "form", "etym", "cit", "gramgrp")
_ADDRESS = re.compile(r"\w+://|mailto:|urn:|www\.")


def add(out: Transcript, element: Element) -> None:
    _rule_for(element.tag)(out, element)


def add_content(out: Transcript, element: Element) -> None:
    if characters := element.text:
        out.write(characters)
    if len(element):
        for child in element:
            if child is out.head:
                out.begins_here()
                _left_out(out, child)
            else:
                _rule_for(child.tag)(out, child)
            if characters := child.tail:
                out.write(characters)


def finish(out: Transcript) -> tuple[str, tuple[Mark, ...]]:
    """The text with its notes and captions after it, and its marks."""
    for aside in out.asides:
        out.part(PARAGRAPH)
        _add_marked(out, aside, "note")
    return out.result()


def words_of(element: Element, context: FileContext, *, edited: bool = False) -> str:
    """A short element's text on one line, without its notes."""
    if not len(element):
        return tidy(element.text or "")
    out = Transcript(FileContext(renditions=context.renditions, glyphs=context.glyphs), edited=edited)
    add_content(out, element)
    return out.result()[0].replace("\n", " ")


def _add_marked(out: Transcript, element: Element, kind: str, value: str = "") -> None:
    start = out.length
    add_content(out, element)
    out.marks.append((kind, start, out.length, value))


def _marked(kind: str, gap: int = NOTHING) -> Rule:
    def rule(out: Transcript, element: Element) -> None:
        out.part(gap)
        _add_marked(out, element, kind)
        out.part(gap)

    return rule


def _left_out(out: Transcript, element: Element) -> None:
    if len(element):
        out.context.pass_over(element)
        out.asides.extend(element.iterfind("{*}note"))


def _paragraph(out: Transcript, element: Element) -> None:
    out.gap = PARAGRAPH
    add_content(out, element)
    out.gap = PARAGRAPH


def _field(out: Transcript, element: Element, kind: str = "", value: str = "") -> None:
    """Data-minded files put no blanks between the parts of an entry."""
    out.gap = out.gap or LAYOUT
    if kind:
        _add_marked(out, element, kind, value)
    else:
        add_content(out, element)
    if not out.gap and (element.tail or "a")[0].isalnum():
        out.gap = LAYOUT


def _break(out: Transcript, element: Element) -> None:
    out.part(JOINED if element.get("break") == "no" else LINE)


def _turn(out: Transcript, element: Element) -> None:
    out.context.turn(element)
    if not out.pieces and out.head is None:
        out.begins_here()
    if name_of(element.tag) != "milestone" or element.get("unit") in ("page", "column", "line"):
        _break(out, element)


def _glyph(out: Transcript, element: Element) -> None:
    name = element.get("ref", "").lstrip("#")
    if "EOL" in name and "hyphen" in name:
        out.part(JOINED)
    else:
        out.write(element.text or out.context.glyphs.get(name) or GAP)


def _gap(out: Transcript, element: Element) -> None:
    # Some encoders leave a gap where they have mended a broken word.
    if not type_of(element).startswith("hyphen"):
        out.write(GAP)


def _choice(out: Transcript, element: Element) -> None:
    branch = min(element, key=lambda branch: (name_of(branch.tag) in _PRINTED) == out.edited, default=element)
    add_content(out, branch)


def _unindent(element: Element) -> None:
    """Remove the line breaks that a pretty-printer puts around an only child."""
    if len(element) == 1:
        before, after = element.text or "", element[0].tail or ""
        if "\n" in before and "\n" in after and (before + after).isspace():
            element.text = element[0].tail = None


def _emphasis(out: Transcript, element: Element) -> None:
    _unindent(element)
    if look := out.context.look_of(element):
        _add_marked(out, element, "emphasis", look)
    else:
        add_content(out, element)


def _term(out: Transcript, element: Element) -> None:
    if type_of(element) in ("headword", "lemma"):
        _unindent(element)
        _add_marked(out, element, "headword")
    else:
        _emphasis(out, element)


def _reference(out: Transcript, element: Element) -> None:
    _unindent(element)
    target = element.get("target", "").partition(" #")[0]
    if type_of(element) in WORDS["outward_references"] or _ADDRESS.match(target):
        add_content(out, element)
    else:
        _add_marked(out, element, "reference", tidy(target.rpartition("#")[2]))


def _name(out: Transcript, element: Element) -> None:
    if (kind := type_of(element)) in ("person", "place"):
        _add_marked(out, element, kind)
    else:
        add_content(out, element)


def _quote(out: Transcript, element: Element) -> None:
    """That of a translation or an etymon quotes no use of the word."""
    parent = element.getparent()
    is_use = parent is None or name_of(parent.tag) != "cit" or type_of(parent) in WORDS["example_types"]
    _field(out, element, "quotation" if is_use else "")


def _sense(out: Transcript, element: Element) -> None:
    """An only sense without a number is just a wrapper."""
    tag, previous, number = element.tag, element.getprevious(), element.get("n", "")
    if previous is not None and previous.tag == tag:
        out.gap = PARAGRAPH
    elif not number and not any(
        next(element.itersiblings(tag, preceding=backwards), None) is not None for backwards in (False, True)
    ):
        _field(out, element)
        return
    _field(out, element, "sense", tidy(number))


def _definition(out: Transcript, element: Element) -> None:
    (_sense if element.get("n") else _field)(out, element)


def _nested_entry(out: Transcript, element: Element) -> None:
    spellings = spellings_of(element)
    out.gap = PARAGRAPH
    _field(out, element, "entry", words_of(spellings[0], out.context) if spellings else "")


def _division(out: Transcript, element: Element) -> None:
    head = child_named(element, "head")
    out.gap = PARAGRAPH
    if is_typed_article(element):
        _add_marked(out, element, "entry", "" if head is None else words_of(head, out.context))
    elif type_of(element) == "sense":
        _add_marked(out, element, "sense", tidy(element.get("n", "")))
    else:
        add_content(out, element)
    out.gap = PARAGRAPH


def _note(out: Transcript, element: Element) -> None:
    """A note that interrupts a sentence goes to the end; one that is a field of an entry stays."""
    place, parent = element.get("place"), element.getparent()
    is_field = parent is not None and name_of(parent.tag) in _HOLDERS_OF_FIELDS and "foot" not in type_of(element)
    if place == "inline":
        _field(out, element, "note")
    elif is_field and not place and not text_before(element).strip(" \t\n,.:;"):
        _field(out, element)
    else:
        out.asides.append(element)


def _figure(out: Transcript, element: Element) -> None:
    out.part(LAYOUT)
    out.asides.append(element)


def _signature(out: Transcript, element: Element) -> None:
    out.part(LAYOUT)
    if name := words_of(element, out.context):
        out.signature = name if out.signature in (None, name) else f"{out.signature}; {name}"


def _citation(out: Transcript, element: Element) -> None:
    """A bare author in a paragraph of its own, or after the last full stop, has signed the article."""
    parent = element.getparent()
    if len(element) == 1 and name_of(element[0].tag) == "author" and parent is not None and element.getnext() is None:
        is_bare = not f"{element.text or ''}{element[0].tail or ''}{element.tail or ''}".strip()
        is_last = name_of(parent.tag) in ("p", "def") and parent.getnext() is None
        stands_apart = out.gap == PARAGRAPH or (is_last and text_before(element).rstrip().endswith("."))
        if is_bare and stands_apart and name_of(parent.tag) != "cit":
            _signature(out, element)
            return
    _field(out, element)


_ELEMENTS: dict[Rule, str] = {
    _paragraph: "p ab head item list lg l table row closer opener trailer dateline epigraph argument sp center",
    _field: (
        "form orth pron gramgrp gram pos gen number case per tns mood itype subc colloc usg etym cit xr lbl label cell "
        "dictscrap tr trans eg forename surname"
    ),
    _break: "lb br",
    _turn: "pb cb milestone fw",
    _left_out: "index figdesc graphic binaryobject del interp interpgrp certainty precision",
    _glyph: "g",
    _gap: "gap",
    lambda out, _: out.part(LINE): "space",
    _choice: "choice app",
    _emphasis: " ".join(("hi", *EMPHASES)),
    _term: "term",
    _reference: "ref ptr xref",
    _name: "name rs",
    _marked("person"): "persname",
    _marked("place"): "placename geogname settlement country region",
    _marked("quotation"): "q",
    _marked("quotation", PARAGRAPH): "blockquote",
    _quote: "quote",
    _sense: "sense hom",
    _definition: "def",
    _nested_entry: "entry entryfree re",
    _division: "div",
    _note: "note",
    _figure: "figure",
    _signature: "signed byline docauthor",
    _citation: "bibl",
}
_RULES = {name: rule for rule, names in _ELEMENTS.items() for name in names.split()}


@lru_cache(maxsize=1024)
def _rule_for(tag: str) -> Rule:
    return _RULES.get(name_of(tag), add_content)
