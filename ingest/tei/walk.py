"""A file's body as a flat run of finished blocks, through its divisions and includes and past its front matter."""

from collections.abc import Callable, Iterator

from ingest.errors import InputError
from ingest.tei.document import INCLUDE, TOO_DEEP, Document, Element
from ingest.tei.header import read_definitions, read_volume
from ingest.tei.includes import Includes
from ingest.tei.markup import Setting
from ingest.tei.skipped import Reason, Tally
from ingest.tei.sources import Source
from ingest.tei.text import tidy
from ingest.tei.vocabulary import ENTRIES, WORDS, XML_LANG, child_named, keyword, name_of, plain, type_of

Block = tuple[str, Element]
"""A name and an element. The name is the element's, or `ARTICLE` or `BOUNDARY`."""
ARTICLE = "#article"
"""A division that is one article."""
BOUNDARY = "#boundary"
"""The beginning or end of any other division."""

_CONTAINERS = frozenset({"teicorpus", "tei", "tei.2", "teicorpus.2", "text", "group", "body", "back", "fallback"})
_NOT_TEXT = frozenset({"facsimile", "standoff", "sourcedoc", "fsddecl", "interpgrp", "index"})
_LEAVES = frozenset({"head", "label", "pb", "lb", "cb", "fw", "milestone"})
_OPENING_CHILDREN = 32


class Walk:
    """One pass over one file. `language` and `setting` are those of the block last given."""

    def __init__(self, source: Source, tally: Tally, is_whole: Callable[["Walk", Element], bool]) -> None:
        """`is_whole` says of a `div` or `list` without a telling type whether it is one block."""
        self.document = Document(source)
        self.includes = Includes(source)
        self.setting = Setting()
        self.language = ""
        self.tally = tally
        self._is_whole = is_whole

    def blocks(self) -> Iterator[Block]:
        document = self.document
        try:
            yield from self._block(document.root, name_of(document.root.tag))
        except RecursionError as error:
            raise InputError.at(str(document.source), TOO_DEEP) from error
        document.finish(document.root)
        for name in sorted(document.entities.unknown):
            self.tally.add("unknown entities", f"&{name};", document.source)

    def skip(self, reason: Reason, element: Element) -> None:
        self.tally.add(reason, " ".join(element.itertext()), self.document.source, element.sourceline)

    def look_ahead(self, element: Element, children: int) -> None:
        while len(element) <= children and self.document.is_open(element):
            self.document.read_on()

    def _inside(self, parent: Element) -> Iterator[Block]:
        document, outer = self.document, self.language
        self.language = parent.get(XML_LANG) or parent.get("lang") or outer
        self.look_ahead(parent, 0)
        self._skip_loose(parent.text, parent)
        for child in document.children(parent):
            name = name_of(child.tag)
            if name in ENTRIES and child.getnext() is not None and not document.has_includes:
                yield name, child
            else:
                yield from self._block(child, name)
            if (tail := child.tail) and not tail.isspace():
                self._skip_loose(tail, child)
        self.language = outer

    def _block(self, element: Element, name: str) -> Iterator[Block]:
        document = self.document
        if name == "div":
            yield from self._division(element)
        elif name in _CONTAINERS or (name == "list" and not self._is_whole(self, element)):
            yield from self._inside(element)
        elif element.tag == INCLUDE:
            with self.includes.opened(document, document.finish(element)) as (self.document, content):
                yield from self._block(content, name_of(content.tag))
            self.document = document
        elif name == "teiheader":
            read_definitions(self._whole(element), self.setting)
            self.setting.volume = read_volume(element) or self.setting.volume
        elif name in ("front", "titlepage"):
            self._skip_matter(element)
        elif name in _NOT_TEXT:
            for _ in document.children(element):
                pass
        elif name not in ENTRIES and name not in _LEAVES and self._holds_articles(element, name):
            yield from self._inside(element)
        else:
            yield name, self._whole(element)

    def _division(self, division: Element) -> Iterator[Block]:
        self._read_opening(division)
        kind = type_of(division) or keyword(indexed(division, "objecttype"))
        if volume := division.get("n" if kind in WORDS["volume_types"] else "vol"):
            self.setting.volume = tidy(volume)
        yield BOUNDARY, division
        if kind in WORDS["matter_types"] or _is_back_matter(division):
            self._skip_matter(division)
        elif kind in WORDS["article_types"] and not self._holds_entries(division):
            yield ARTICLE, self._whole(division)
        elif kind not in WORDS["volume_types"] + WORDS["section_types"] and self._is_whole(self, division):
            yield name_of(division.tag), self._whole(division)
        else:
            yield from self._inside(division)
            yield BOUNDARY, division

    def _read_opening(self, division: Element) -> None:
        """Read past a division's heading, but not through a long run of divisions that it holds."""
        while len(division) < _OPENING_CHILDREN and self.document.is_open(division):
            if any(name_of(child.tag) in ("div", "list") for child in division):
                return
            self.document.read_on()

    def _holds_entries(self, element: Element) -> bool:
        self.look_ahead(element, _OPENING_CHILDREN)
        return next(element.iter("{*}entry", "{*}entryFree"), None) is not None

    def _holds_articles(self, element: Element, name: str) -> bool:
        """Whether an element that is usually a block is a wrapper here."""
        if element.getparent() is None and name not in ("p", "item"):
            return True
        if name == "superentry":
            _share_form(self.document.finish(element))
        return self._holds_entries(element)

    def _whole(self, element: Element) -> Element:
        self.document.finish(element)
        if self.document.has_includes:
            self.includes.expand(self.document, element)
        return element

    def _skip_matter(self, element: Element) -> None:
        self.skip("front or back matter", self.document.finish(element))
        for turn in element.iter("{*}pb", "{*}milestone"):
            self.setting.turn(turn)

    def _skip_loose(self, text: str | None, near: Element) -> None:
        self.tally.add("body text outside any article", text or "", self.document.source, near.sourceline)


def indexed(division: Element, kind: str) -> str:
    """What a division's `index` elements say of it, as in `<index type="author" value="…"/>`."""
    for index in division.iterchildren("{*}index"):
        if index.get("type") == kind:
            return tidy(index.get("value", ""))
    return ""


def _is_back_matter(division: Element) -> bool:
    parent, head = division.getparent(), child_named(division, "head")
    if parent is None or name_of(parent.tag) != "back":
        return False
    description = type_of(division) + ("" if head is None else plain(head).lower())
    return not any(word in description for word in WORDS["supplements"])


def _share_form(group: Element) -> None:
    """Give the headword of a `superEntry` to those of its homographs that have none."""
    from copy import deepcopy

    homographs = [child for child in group if name_of(child.tag) in ENTRIES]
    if homographs and (form := child_named(group, "form")) is not None:
        for entry in homographs:
            if child_named(entry, "form") is None and child_named(entry, "orth") is None:
                entry.insert(0, shared := deepcopy(form))
                shared.tail, entry.text = entry.text, None
