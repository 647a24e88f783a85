"""The ways in which files set articles apart, and how to tell which one a work uses.

Entries and divisions typed as articles speak for themselves. In a work that has none, the commonest pattern decides.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from ingest.tei.context import FileContext
from ingest.tei.document import Element
from ingest.tei.elements import child_named, flat_text, is_blank, name_of
from ingest.tei.headings import is_alphabetical, is_letter_heading, is_matter_heading, is_part_heading
from ingest.tei.registers import RECORDS, REGISTERS, names_of
from ingest.tei.skipped import SkipTally
from ingest.tei.sources import Source
from ingest.tei.vocabulary import ENTRIES, MILESTONES, WORDS, opening_child, type_of
from ingest.tei.walk import ARTICLE, Walk

LOOKED_FOR = (
    "entry and entryFree elements, divisions with a head, items with a label, paragraphs that open in bold, "
    "and lists of persons, places or organisations"
)
WEAK_STYLES = ("italic", "spaced", "smallcaps")
"""Printers use these for much besides headwords."""
SERIAL_NUMBER = re.compile(
    r"\s*[(\[]?(?:§|N[or]\.)?\s*(?:\d{1,5}[a-z]?|[IVXLC]{1,7}(?=[.)]))(?:\.?[)\]]|\.|(?=\s|$))\s*+"
)
_MOST_WORDS, _MOST_WORDS_ALONE = 8, 3
_SURVEYED_BLOCKS = 10_000
_MANY_SECTIONS, _MOST_SECTIONS = 8, 100
_LONGEST_HEADWORD = 150
_CONTAINER_TYPES = WORDS["section_types"] + WORDS["volume_types"]
_NUMBER = re.compile(r"\W*(\d+|[IVX]{2,}|[a-z](?=\))|)\W*")


@dataclass(frozen=True, slots=True)
class Dialect:
    block: str = ""
    """This element begins an article, beside those that are marked as articles."""
    opening: str = ""
    """The block opens with this: a `label`, a `term`, or a type style such as `bold`."""
    numbered: bool = False
    """A number stands before that opening."""

    def __str__(self) -> str:
        if self.opening:
            return f"{self.block} that opens with {'a number and ' if self.numbered else ''}{self.opening}"
        return {"": "marked entries", "div": "div with head", "label": "label and item"}.get(self.block, self.block)

    def is_one_block(self, walk: Walk, element: Element) -> bool:
        if name_of(element.tag) == "list":
            return self.block in ("p", "head")
        if name_of(element.tag) != "div":
            return self != REGISTER
        return self.block == "div" and _is_headed_article(walk, element)


MARKED = Dialect()
REGISTER = Dialect("register of persons, places or organisations")


def opening_of(name: str, block: Element, context: FileContext) -> tuple[Dialect, Element] | None:
    """Find the dialect in which this block would begin an article, and its headword there."""
    if name in ("label", "head"):
        return Dialect(name), block
    if name not in ("p", "ab", "item"):
        return None
    numbered = _after_number(block)
    element = opening_child(block) if numbered is None else numbered
    while element is not None:
        inner = name_of(element.tag)
        if opening := inner if inner in ("label", "term") else context.style_of(element):
            _join_broken_headword(element)
            words = flat_text(element)
            if len(words) > _LONGEST_HEADWORD or _NUMBER.fullmatch(words):
                return None
            return Dialect("item" if name == "item" else "p", opening, numbered is not None), element
        element = opening_child(element)
    return None


def _after_number(block: Element) -> Element | None:
    """Find the element that follows a number at the beginning of a block."""
    before = block.text or ""
    for child in block:
        name = name_of(child.tag)
        is_number = is_blank(before) and not len(child) and SERIAL_NUMBER.fullmatch(child.text or "")
        if name not in MILESTONES and name != "anchor" and not is_number:
            return child if SERIAL_NUMBER.fullmatch(before) else None
        before += (child.text if is_number and name not in MILESTONES else "") + (child.tail or "")
    return None


def is_quotation(opening: Element, block: Element) -> bool:
    """Tell whether the words that open a paragraph in another type are a sentence or a verse, and no headword."""
    words = flat_text(opening)
    count = len(words.split())
    if count > _MOST_WORDS or words.startswith(("“", '"', "„", "«", "—")):
        return True
    if words != flat_text(block):
        return False
    before = next(block.itersiblings(block.tag, preceding=True), None)
    return count > _MOST_WORDS_ALONE or (before is not None and flat_text(before).endswith((":", ",", ";")))


def detect_dialect(sources: Iterable[Source]) -> Dialect:
    headwords: dict[Dialect, list[str]] = defaultdict(list)
    has_records = False
    walks = (Walk(source, SkipTally(), REGISTER.is_one_block) for source in sources)
    blocks = ((walk, name, block) for walk in walks for name, block in walk.blocks())
    for walk, name, block in islice(blocks, _SURVEYED_BLOCKS):
        if name in ENTRIES or name == ARTICLE:
            return MARKED
        if name in RECORDS:
            is_standing_off = next(block.iterancestors("{*}standOff"), None) is not None
            has_records = True
            if not is_standing_off:
                headwords[REGISTER] += map(flat_text, names_of(block)[:1])
        elif found := opening_of(name, block, walk.context):
            dialect, head = found
            if dialect.opening in WEAK_STYLES and is_quotation(head, block):
                continue
            words = flat_text(head)
            if name == "head" and _heads_division(block):
                dialect = Dialect("div")
            heads_no_article = name == "head" and (is_letter_heading(words) or is_matter_heading(words))
            heads_no_article |= name == "head" and _heads_register(block)
            if not (heads_no_article or is_part_heading(words)):
                headwords[dialect].append(words)
    scores = {dialect: _score(dialect, words) for dialect, words in headwords.items()}
    fitting = [dialect for dialect in scores if scores[dialect]]
    return max(fitting, key=scores.__getitem__, default=REGISTER if has_records else MARKED)


def _score(dialect: Dialect, headwords: list[str]) -> float:
    """Score a dialect by its headwords' number and order. Subheadings and stressed words are not in order."""
    count, is_ordered = len(headwords), is_alphabetical(headwords)
    if dialect.block == "div":
        return count * 1.5
    if dialect == REGISTER:
        # Articles may each list a few persons.
        return count / 4
    if dialect.numbered:
        # The items of articles are numbered too.
        return _score(replace(dialect, numbered=False), headwords) / 2
    if dialect.block == "head":
        return count if is_ordered and count >= 2 else 0
    if dialect.opening in WEAK_STYLES:
        return count / 2 if is_ordered and count >= 3 else 0
    return count if is_ordered else count / 10


def _has_divisions(element: Element) -> bool:
    return child_named(element, "div") is not None


def _join_broken_headword(head: Element) -> None:
    """Join the two elements in which a headword that is broken at the end of a line may be set."""
    line_break = head.getnext()
    rest: Element = None if line_break is None or name_of(line_break.tag) != "lb" else line_break.getnext()
    is_alike = rest is not None and (rest.tag, rest.attrib) == (head.tag, head.attrib)
    if is_alike and flat_text(head).endswith(("-", "¬", "⸗")) and is_blank(head.tail, line_break.tail):
        head.tail, rest.tail = rest.tail, None
        rest.attrib.clear()
        rest.tag = "seg"
        head.extend([line_break, rest])


def _heads_division(head: Element) -> bool:
    """Tell whether a head stands at the top of a division, and not amid paragraphs."""
    parent = head.getparent()
    amid = any(name_of(before.tag) in ("p", "head") for before in head.itersiblings(preceding=True))
    return parent is not None and name_of(parent.tag) == "div" and not amid


def _heads_register(head: Element) -> bool:
    parent, following = head.getparent(), head.getnext()
    return any(each is not None and name_of(each.tag) in REGISTERS for each in (parent, following))


def _heading(division: Element) -> str:
    head = child_named(division, "head")
    return "" if head is None else flat_text(head)


def _is_headed_article(walk: Walk, division: Element) -> bool:
    """Tell whether a division is an article, with sections perhaps, and not a run of articles."""
    heading = _heading(division)
    if not heading or (is_part_heading(heading) and not heading.isdigit()):
        return False
    is_letter = is_letter_heading(heading)
    if is_letter and _has_divisions(division):
        return False
    walk.document.look_ahead(division, sys.maxsize)
    inner = [child for child in division if name_of(child.tag) == "div"]
    has_prose = any(name_of(child.tag) in ("p", "ab", "list", "lg") for child in division)
    if not inner:
        return has_prose or not is_letter
    headings = [words for words in map(_heading, inner) if words]
    if walk.document.is_open(division) or any(type_of(child) in _CONTAINER_TYPES for child in inner):
        return False
    if headings and all(map(is_letter_heading, headings)) and any(map(_has_divisions, inner)):
        return False
    if len(headings) >= _MANY_SECTIONS:
        return len(headings) <= _MOST_SECTIONS and not is_alphabetical(headings)
    return has_prose or not headings or _is_among_articles(walk, division)


def _is_among_articles(walk: Walk, division: Element) -> bool:
    parent = division.getparent()
    if parent is not None and name_of(parent.tag) == "div" and is_letter_heading(_heading(parent)):
        return True
    neighbours = [other for other in (division.getprevious(), division.getnext()) if other is not None]
    if division.getnext() is not None:
        walk.read_opening(division.getnext())
    headings = [_heading(other) for other in neighbours if not _has_divisions(other)]
    return any(words and not is_matter_heading(words) for words in headings)
