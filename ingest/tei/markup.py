"""What each element means for an article's text: a rule for each, since their characters cannot just be joined."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain

from ingest.records import Mark
from ingest.tei.addresses import URL
from ingest.tei.apparatus import (
    add_break,
    add_glyph,
    add_lacuna,
    add_milestone,
    add_separate_headword,
    is_metadata,
    leave_out,
    note_index_entry,
    note_metadata,
)
from ingest.tei.context import EMPHASES, FileContext
from ingest.tei.document import Element
from ingest.tei.elements import LEFT_OUT, child_named, flat_text, is_blank, loose_text, name_of, text_before
from ingest.tei.headings import is_subject_label, names_sub_article
from ingest.tei.registers import RECORDS, fields_of, life_span, names_of, punctuate
from ingest.tei.text import BLANK, LAYOUT, LINE, PARAGRAPH, tidy
from ingest.tei.transcript import Transcript
from ingest.tei.vocabulary import MILESTONES, WORDS, is_typed_article, spellings_of, type_of

Rule = Callable[[Transcript, Element], None]

_PRINTED = ("sic", "orig", "abbr", "am", "lem")
_CITATIONS = ("bibl", "biblstruct", "monogr", "analytic", "msidentifier")
_DATA = (*MILESTONES, "idno", "note", "ptr", "ref", "link", "date", "term", "anchor")
_HOLDERS_OF_FIELDS = ("entry", "entryfree", "dictscrap", "sense", "hom", "re", "form", "etym", "cit", "gramgrp")
_MIN_WHOLE_WORD = 4
_CAPITALISED = re.compile("[A-ZÀ-Þ][a-zß-ÿſ]")


def add(out: Transcript, element: Element) -> None:
    rule = _RULES.get(name_of(element.tag), add_content)
    rule(out, element)


def add_content(out: Transcript, element: Element) -> None:
    if characters := element.text:
        out.write(characters)
    for child in element:
        if child is out.head:
            add_separate_headword(out, child)
        else:
            _RULES.get(name_of(child.tag), add_content)(out, child)
        if characters := child.tail:
            out.write(characters)


def finish(out: Transcript) -> tuple[str, tuple[Mark, ...]]:
    """Add the notes and captions after the text, and return it with its marks."""
    for aside in out.asides:
        out.add_gap(PARAGRAPH)
        _add_marked(out, aside, "note")
    return out.result()


def words_of(element: Element, context: FileContext, *, edited: bool = False) -> str:
    """Give a short element's text on one line, without its notes."""
    if not len(element):
        return tidy(element.text or "")
    out = Transcript(FileContext(renditions=context.renditions, glyphs=context.glyphs), edited=edited)
    add_content(out, element)
    text, _ = out.result()
    return text.replace("\n", " ")


def _add_marked(out: Transcript, element: Element, kind: str, value: str = "") -> None:
    """Add an element's content, and mark it if there is a `kind` of mark."""
    start = out.length
    add_content(out, element)
    if kind:
        out.marks.append((kind, start, out.length, value))


def _block(out: Transcript, element: Element) -> None:
    """Add an `ab` or a `list`, in which encoders also gather identifiers."""
    has_identifiers = child_named(element, "idno") is not None and is_blank(loose_text(element))
    only_data = has_identifiers and all(name_of(child.tag) in _DATA for child in element)
    rule = note_metadata if only_data or is_metadata(element) else _paragraph
    rule(out, element)


def _paragraph(out: Transcript, element: Element, kind: str = "", value: str = "") -> None:
    out.gap = PARAGRAPH
    _add_marked(out, element, kind, value)
    out.gap = PARAGRAPH


def _field(out: Transcript, element: Element, kind: str = "", value: str = "") -> None:
    """Set a field of an entry off by blanks, which files that are encoded as data leave out."""
    out.gap = out.gap or LAYOUT
    _add_marked(out, element, kind, value)
    if not out.gap and (element.tail or "a")[0].isalnum():
        out.gap = LAYOUT


def _usage(out: Transcript, element: Element) -> None:
    is_subject = type_of(element) in WORDS["field_types"]
    label = tidy(element.get("norm") or element.get("expand") or flat_text(element)) if is_subject else ""
    _field(out, element, "field" if label else "", label)


def _choice(out: Transcript, element: Element) -> None:
    wanted = [branch for branch in element if (name_of(branch.tag) in _PRINTED) != out.edited]
    add_content(out, next(iter(wanted or element), element))


def _unindent(element: Element) -> None:
    """Remove the line breaks that a pretty-printer puts around an only child."""
    if len(element) == 1:
        before, after = element.text or "", element[0].tail or ""
        if "\n" in before and "\n" in after and (before + after).isspace():
            element.text = element[0].tail = None


def _emphasis(out: Transcript, element: Element) -> None:
    _unindent(element)
    style = out.context.style_of(element)
    if not out.gap and out.marks and _follows_emphasised_word(out, element, style):
        out.gap = BLANK
    _add_marked(out, element, "emphasis" if style else "", style)


def _follows_emphasised_word(out: Transcript, element: Element, style: str) -> bool:
    """Tell whether a capital follows a word in an element of its own. Converters drop the blank between the two."""
    kind, _, end, last_style = out.marks[-1]
    if kind != "emphasis" or end != out.length or not out.pieces:
        return False
    # The type may change within a name, as after Mac, but one type is not opened twice in a word.
    shortest = 2 if style == last_style else _MIN_WHOLE_WORD
    ending = out.pieces[-1].removesuffix(".")[-shortest:]
    return len(ending) == shortest and ending.isalpha() and bool(_CAPITALISED.match(element.text or ""))


def _term(out: Transcript, element: Element) -> None:
    if type_of(element) in ("headword", "lemma"):
        _unindent(element)
        _add_marked(out, element, "headword")
    else:
        _emphasis(out, element)


def _reference(out: Transcript, element: Element) -> None:
    _unindent(element)
    target, kind = element.get("target", "").partition(" #")[0], type_of(element)
    if URL.match(target) and kind not in WORDS["source_references"]:
        # Only the whole work shows whether this is one of its own addresses.
        _add_marked(out, element, "reference", target.split()[0])
    elif kind in WORDS["source_references"] or kind in WORDS["outward_references"]:
        add_content(out, element)
    else:
        _add_marked(out, element, "reference", tidy(target.rpartition("#")[2]))


def _identifier(out: Transcript, element: Element) -> None:
    """Leave out an identifier of the article or its subject. In a citation or a sentence it is printed text."""
    is_in_sentence = text_before(element).rstrip(" \t\n:(")[-1:].isalpha()
    rule = _field if is_in_sentence or name_of(element.getparent().tag) in _CITATIONS else note_metadata
    rule(out, element)


def _name(out: Transcript, element: Element, kind: str = "") -> None:
    kind, start = kind or type_of(element), out.length
    _emphasis(out, element)
    if kind in ("person", "place"):
        out.marks.append((kind, start, out.length, ""))


def _quote(out: Transcript, element: Element) -> None:
    """Mark a quotation, unless it gives a translation or an etymon instead of a use of the word."""
    parent = element.getparent()
    is_use = parent is None or name_of(parent.tag) != "cit" or type_of(parent) in WORDS["example_types"]
    _field(out, element, "quotation" if is_use else "")


def _sense(out: Transcript, element: Element) -> None:
    """Mark a sense, unless it is the only one and has no number."""
    tag, previous, number = element.tag, element.getprevious(), element.get("n", "")
    if previous is not None and previous.tag == tag:
        out.gap = PARAGRAPH
    others = chain(element.itersiblings(tag, preceding=True), element.itersiblings(tag))
    is_one_of_several = number or next(others, None) is not None
    _field(out, element, "sense" if is_one_of_several else "", tidy(number))


def _definition(out: Transcript, element: Element) -> None:
    rule = _sense if element.get("n") else _field
    rule(out, element)


def _nested_entry(out: Transcript, element: Element) -> None:
    spellings = spellings_of(element)
    out.gap = PARAGRAPH
    _field(out, element, "entry", words_of(spellings[0], out.context) if spellings else "")


def add_record(out: Transcript, record: Element) -> None:
    """Add what a register says of a person, a place or an organisation, a field to a paragraph."""
    out.write(f"{life_span(record)} ")
    for number, field in enumerate(fields_of(record)):
        out.add_gap(PARAGRAPH if number else LAYOUT)
        punctuate(field)
        if name_of(field.tag) in ("note", "desc") and not is_metadata(field):
            add_content(out, field)
        else:
            add(out, field)


def _nested_record(out: Transcript, record: Element) -> None:
    names = names_of(record)
    start, name = out.length, words_of(names[0], out.context) if names else ""
    out.gap = PARAGRAPH
    out.write(f"{name} ")
    add_record(out, record)
    # A list of persons in an ordinary article holds no articles.
    if next(record.iterancestors(record.tag), None) is not None:
        out.marks.append(("entry", start, out.length, name))
    out.gap = PARAGRAPH


def _division(out: Transcript, element: Element) -> None:
    if is_metadata(element):
        note_metadata(out, element)
        return
    head = child_named(element, "head")
    heading = "" if head is None else words_of(head, out.context)
    if is_typed_article(element) or names_sub_article(heading, out.headword, _opening_after(head)):
        _paragraph(out, element, "entry", heading)
    else:
        is_sense = type_of(element) == "sense" or is_subject_label(heading)
        _paragraph(out, element, "sense" if is_sense else "", tidy(element.get("n", "")))


def _opening_after(head: Element | None) -> str:
    paragraph = None if head is None else next(head.itersiblings("{*}p"), None)
    return "" if paragraph is None else flat_text(paragraph)


def _note(out: Transcript, element: Element) -> None:
    """Move a note that interrupts a sentence to the end. One that is a field of an entry stays."""
    place, parent = element.get("place"), element.getparent()
    is_field = parent is not None and name_of(parent.tag) in _HOLDERS_OF_FIELDS and "foot" not in type_of(element)
    is_field = is_field and type_of(element) not in ("editorial", "editor", "encoder")
    if is_metadata(element):
        note_metadata(out, element)
    elif place == "inline":
        _field(out, element, "note")
    elif is_field and not place and not text_before(element).strip(" \t\n,.:;"):
        _field(out, element)
    else:
        out.asides.append(element)


def _figure(out: Transcript, element: Element) -> None:
    out.add_gap(LAYOUT)
    out.asides.append(element)


def _signature(out: Transcript, element: Element) -> None:
    out.add_gap(LAYOUT)
    if name := words_of(element, out.context):
        out.signature = name if out.signature in (None, name) else f"{out.signature}; {name}"


def _citation(out: Transcript, element: Element) -> None:
    """Take a bare author in a paragraph of its own, or after the last full stop, as the article's signature."""
    parent = element.getparent()
    if len(element) == 1 and name_of(element[0].tag) == "author" and parent is not None and element.getnext() is None:
        is_bare = is_blank(element.text, element[0].tail, element.tail)
        is_last = name_of(parent.tag) in ("p", "def") and parent.getnext() is None
        stands_apart = out.gap == PARAGRAPH or (is_last and text_before(element).rstrip().endswith("."))
        if is_bare and stands_apart and name_of(parent.tag) != "cit":
            _signature(out, element)
            return
    _field(out, element)


_ELEMENTS: dict[Rule, str] = {
    _paragraph: "p head item listbibl lg l table row closer opener trailer dateline epigraph argument sp center",
    _block: "ab list",
    note_metadata: "teiheader keywords listchange revisiondesc respstmt xenodata listrelation linkgrp fs meta metadata",
    _field: (
        "form orth pron gramgrp gram pos gen number case per tns mood itype subc colloc etym cit xr lbl label cell "
        "dictscrap tr trans eg forename surname"
    ),
    _usage: "usg",
    note_index_entry: "index",
    add_break: "lb br",
    add_milestone: "pb cb milestone fw",
    leave_out: f"{LEFT_OUT} figdesc graphic binaryobject del interp interpgrp certainty precision",
    add_glyph: "g",
    add_lacuna: "gap",
    lambda out, _: out.add_gap(LINE): "space",
    _choice: "choice app",
    _emphasis: " ".join(("hi", "seg", "span", *EMPHASES)),
    _term: "term",
    _reference: "ref ptr xref",
    _identifier: "idno",
    _name: "name rs",
    partial(_name, kind="person"): "persname",
    partial(_name, kind="place"): "placename geogname settlement country region",
    partial(_add_marked, kind="quotation"): "q",
    partial(_paragraph, kind="quotation"): "blockquote",
    _quote: "quote",
    _sense: "sense hom",
    _definition: "def",
    _nested_entry: "entry entryfree re",
    _nested_record: " ".join(RECORDS),
    _division: "div",
    _note: "note",
    _figure: "figure",
    _signature: "signed byline docauthor",
    _citation: "bibl",
}
_RULES = {name: rule for rule, names in _ELEMENTS.items() for name in names.split()}
