"""Rules for the elements whose content is no part of an article's text: breaks, gaps, index entries and metadata."""

import sys

from ingest.tei.broken_words import parts_two_words
from ingest.tei.document import Element
from ingest.tei.elements import flat_text, is_blank, name_of
from ingest.tei.text import JOINED, LAYOUT, LINE, tidy
from ingest.tei.transcript import Transcript
from ingest.tei.vocabulary import MILESTONES, WORDS, keyword, type_of

GAP = "[…]"
_END_OF_TEXT = sys.maxsize


def leave_out(out: Transcript, element: Element) -> None:
    if len(element):
        out.context.pages.note_milestones_in(element)
        out.asides.extend(element.iterfind("{*}note"))


def add_separate_headword(out: Transcript, head: Element) -> None:
    if not len(head):
        out.start_on_this_page()
        return
    opens_with_break = is_blank(head.text) and name_of(head[0].tag) in MILESTONES
    if opens_with_break:
        _note_page(out, head[0])
    out.start_on_this_page()
    leave_out(out, head)


def _note_page(out: Transcript, element: Element) -> None:
    """Follow the milestones in an element. Those before any text say where the article begins.

    That holds after a `head` too, unless one stood before it: a printer leaves no heading at the foot of a page.
    """
    gives_page = out.context.pages.note_milestones_in(element)
    if out.pieces:
        return
    if out.head is None or (name_of(out.head.tag) == "head" and not (gives_page and out.has_own_page)):
        out.start_on_this_page()
    out.has_own_page |= gives_page


def note_metadata(out: Transcript, element: Element) -> None:
    """Leave out what an encoder says about the article, but keep its addresses and its page."""
    _note_page(out, element)
    out.add_gap(LAYOUT)
    identifiers = element.iter("{*}idno")
    out.addresses += [flat_text(each) for each in identifiers if type_of(each) in WORDS["own_identifiers"]]


def is_metadata(element: Element) -> bool:
    return type_of(element) in WORDS["metadata_types"]


def note_index_entry(out: Transcript, element: Element) -> None:
    """Leave an index entry out of the text, but keep the subject field that it files the article under."""
    if type_of(element) in WORDS["field_types"] or keyword(element.get("indexName", "")) in WORDS["field_types"]:
        out.marks.append(("field", out.length, _END_OF_TEXT, tidy(element.get("value") or flat_text(element))))
    leave_out(out, element)


def add_break(out: Transcript, element: Element) -> None:
    is_in_word = element.get("break") == "no" and not parts_two_words(out, element)
    out.add_gap(JOINED if is_in_word else LINE)


def add_milestone(out: Transcript, element: Element) -> None:
    _note_page(out, element)
    if name_of(element.tag) != "milestone" or element.get("unit") in ("page", "column", "line"):
        add_break(out, element)


def add_glyph(out: Transcript, element: Element) -> None:
    name = element.get("ref", "").lstrip("#")
    if "EOL" in name and "hyphen" in name:
        out.add_gap(JOINED)
    else:
        out.write(element.text or out.context.glyphs.get(name) or GAP)


def add_lacuna(out: Transcript, element: Element) -> None:
    # Some encoders leave a gap where they have mended a broken word.
    if not type_of(element).startswith("hyphen"):
        out.write(GAP)
