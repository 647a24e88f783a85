"""The ways in which files set articles apart, and how to tell which one a work uses.

Entries and divisions typed as articles speak for themselves. A work that has none is surveyed for what recurs in it.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ingest.tei.context import FileContext
from ingest.tei.document import Element
from ingest.tei.skipped import Tally
from ingest.tei.sources import Source
from ingest.tei.vocabulary import (
    ENTRIES,
    WORDS,
    child_named,
    first_words,
    in_order,
    is_letter,
    is_part,
    name_of,
    names_matter,
    plain,
    type_of,
)
from ingest.tei.walk import ARTICLE, Walk

LOOKED_FOR = "entry and entryFree elements, divisions with a head, items with a label, and paragraphs that open in bold"
_SURVEYED_BLOCKS = 10_000
_MOST_SECTIONS = 100
_LONGEST_HEADWORD = 150
_RUNS = WORDS["section_types"] + WORDS["volume_types"]
_NUMBER = re.compile(r"\W*(\d+|[IVX]{2,}|[a-z](?=\))|)\W*")


@dataclass(frozen=True, slots=True)
class Dialect:
    block: str = ""
    """The element that begins an article, beside those that are marked as articles."""
    opening: str = ""
    """How it begins: with a `label`, a `term`, or a look such as `bold`."""

    def __str__(self) -> str:
        if self.opening:
            return f"{self.block} that opens with {self.opening}"
        return {"": "marked entries", "div": "div with head", "label": "label and item"}.get(self.block, self.block)

    def is_whole(self, walk: Walk, element: Element) -> bool:
        if name_of(element.tag) == "list":
            return self.block in ("p", "head")
        return self.block == "div" and _is_headed_article(walk, element)


MARKED = Dialect()


def opening_of(name: str, block: Element, context: FileContext) -> tuple[Dialect, Element] | None:
    """The dialect in which this block would begin an article, and its headword there."""
    if name in ("label", "head"):
        return Dialect(name), block
    if name not in ("p", "ab", "item"):
        return None
    element = block
    while (element := first_words(element)) is not None:
        inner = name_of(element.tag)
        if opening := inner if inner in ("label", "term") else context.look_of(element):
            _mend(element)
            words = plain(element)
            if len(words) > _LONGEST_HEADWORD or _NUMBER.fullmatch(words):
                return None
            return Dialect("item" if name == "item" else "p", opening), element
    return None


def survey(sources: Iterable[Source]) -> Dialect:
    headwords: dict[Dialect, list[str]] = defaultdict(list)
    for walk, name, block in islice(_all_blocks(sources), _SURVEYED_BLOCKS):
        if name in ENTRIES or name == ARTICLE:
            return MARKED
        if found := opening_of(name, block, walk.context):
            dialect, words = found[0], plain(found[1])
            if name == "head" and _heads_division(block):
                dialect = Dialect("div")
            if not is_part(words) and not (name == "head" and (is_letter(words) or names_matter(words))):
                headwords[dialect].append(words)
    weights = {dialect: _weight(dialect, words) for dialect, words in headwords.items()}
    return max((dialect for dialect in weights if weights[dialect]), key=weights.__getitem__, default=MARKED)


def _weight(dialect: Dialect, headwords: list[str]) -> float:
    """Headwords are many and in order. Subheadings and stressed words may be many, but they are not in order."""
    ordered = in_order(headwords)
    if dialect.block == "div":
        return len(headwords) * 1.5
    if dialect.block == "head":
        return len(headwords) if ordered and len(headwords) >= 2 else 0
    if dialect.opening in ("italic", "spaced", "smallcaps"):
        return len(headwords) / 2 if ordered and len(headwords) >= 3 else 0
    return len(headwords) if ordered else len(headwords) / 10


def _all_blocks(sources: Iterable[Source]) -> Iterator[tuple[Walk, str, Element]]:
    for source in sources:
        walk = Walk(source, Tally(), MARKED.is_whole)
        for name, block in walk.blocks():
            yield walk, name, block


def _mend(head: Element) -> None:
    """A headword that is broken at the end of a line may be set in two elements. Make them one."""
    turn = head.getnext()
    rest: Element = None if turn is None or name_of(turn.tag) != "lb" else turn.getnext()
    is_alike = rest is not None and (rest.tag, rest.attrib) == (head.tag, head.attrib)
    if is_alike and plain(head).endswith(("-", "¬", "⸗")) and not f"{head.tail or ''}{turn.tail or ''}".strip():
        head.tail, rest.tail = rest.tail, None
        rest.attrib.clear()
        rest.tag = "seg"
        head.extend([turn, rest])


def _heads_division(head: Element) -> bool:
    """Whether it stands at the top of a division, and not amid paragraphs."""
    parent = head.getparent()
    amid = any(name_of(before.tag) in ("p", "head") for before in head.itersiblings(preceding=True))
    return parent is not None and name_of(parent.tag) == "div" and not amid


def _heading(division: Element) -> str:
    head = child_named(division, "head")
    return "" if head is None else plain(head)


def _is_headed_article(walk: Walk, division: Element) -> bool:
    """Whether a division is an article, with sections perhaps, and not a run of articles."""
    heading = _heading(division)
    if not heading or (is_part(heading) and not heading.isdigit()):
        return False
    if is_letter(heading) and child_named(division, "div") is not None:
        return False
    walk.document.look_ahead(division, sys.maxsize)
    inner = [child for child in division if name_of(child.tag) == "div"]
    has_prose = any(name_of(child.tag) in ("p", "ab", "list", "lg") for child in division)
    if not inner:
        return has_prose or not is_letter(heading)
    headings = [words for words in map(_heading, inner) if words]
    if is_letter(heading) or walk.document.is_open(division) or any(type_of(child) in _RUNS for child in inner):
        return False
    if headings and all(map(is_letter, headings)) and any(child_named(child, "div") is not None for child in inner):
        return False
    if len(headings) >= 8:
        return len(headings) <= _MOST_SECTIONS and not in_order(headings)
    return has_prose or not headings or _is_among_articles(walk, division)


def _is_among_articles(walk: Walk, division: Element) -> bool:
    parent = division.getparent()
    if parent is not None and name_of(parent.tag) == "div" and is_letter(_heading(parent)):
        return True
    neighbours = [other for other in (division.getprevious(), division.getnext()) if other is not None]
    if division.getnext() is not None:
        walk.read_opening(division.getnext())
    headings = [_heading(other) for other in neighbours if child_named(other, "div") is None]
    return any(words and not names_matter(words) for words in headings)
