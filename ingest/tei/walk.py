"""A file's body as a flat run of finished blocks, through its divisions and includes and past its front matter."""

from collections.abc import Callable, Iterator
from copy import deepcopy

from ingest.errors import InputError
from ingest.tei.context import FileContext
from ingest.tei.document import INCLUDE, Document, Element
from ingest.tei.elements import child_named, flat_text, is_blank, language_on, name_of
from ingest.tei.headings import is_letter_heading
from ingest.tei.includes import Includes
from ingest.tei.registers import REGISTERS
from ingest.tei.skipped import Reason, SkipTally
from ingest.tei.sources import Source
from ingest.tei.text import tidy
from ingest.tei.vocabulary import ENTRIES, MILESTONES, WORDS, index_value, is_typed_article, keyword, type_of

NamedBlock = tuple[str, Element]
"""The name is the element's, `ARTICLE` for a division that is one, or `BOUNDARY`, which no article runs over."""
ARTICLE = "#article"
BOUNDARY = "#boundary"

_CONTAINERS = frozenset({"teicorpus", "tei", "tei.2", "teicorpus.2", "text", "group", "body", "back", "fallback"})
_NOT_TEXT = frozenset({"facsimile", "standoff", "sourcedoc", "fsddecl", "interpgrp", "index"})
_LISTS = REGISTERS | {"list", "standoff"}
_BLOCKS_AHEAD = 60
_LEAVES = MILESTONES | {"head", "label"}
_OPENING_CHILDREN = 32


class Walk:
    """One pass over one file. `language` and `context` are those of the block last given."""

    def __init__(self, source: Source, tally: SkipTally, is_one_block: Callable[["Walk", Element], bool]) -> None:
        """`is_one_block` says of a `div`, a list or a `standOff` without a telling type whether it is one block."""
        self.document = Document(source)
        self.includes = Includes(source)
        self.context = FileContext()
        self.language = ""
        self.tally = tally
        self._is_one_block = is_one_block

    def blocks(self) -> Iterator[NamedBlock]:
        document = self.document
        if name_of(document.root.tag) == "html":
            raise InputError.at(str(document.source), "is a web page, not TEI; download the raw file")
        yield from self._block(document.root)
        document.finish(document.root)
        for name in sorted(document.entities.unknown):
            self.tally.add("unknown entities", f"&{name};", document.source)

    def skip(self, reason: Reason, element: Element) -> None:
        self.tally.add(reason, " ".join(element.itertext()), self.document.source, element.sourceline)

    def read_opening(self, division: Element) -> None:
        """Read past a division's heading, but not through a long run of divisions that it holds."""
        while len(division) < _OPENING_CHILDREN and self.document.is_open(division):
            if any(name_of(child.tag) in ("div", "list") for child in division):
                return
            self.document.read_chunk()

    def blocks_after(self, block: Element) -> Iterator[Element]:
        """Look a few blocks ahead in this body, into and out of divisions, without going there."""
        element = block
        for _ in range(_BLOCKS_AHEAD):
            while self.document.finish(element).getnext() is None:
                element = element.getparent()
                if element is None or name_of(element.tag) in _CONTAINERS:
                    return
            element = element.getnext()
            while name_of(element.tag) in ("div", "list"):
                self.document.look_ahead(element, 0)
                if not len(element):
                    break
                element = element[0]
            yield self.document.finish(element)

    def is_last_among_siblings(self, block: Element) -> bool:
        following = block.getnext()
        while following is not None and name_of(following.tag) in MILESTONES:
            following = self.document.finish(following).getnext()
        return following is None

    def _blocks_inside(self, parent: Element) -> Iterator[NamedBlock]:
        document, outer = self.document, self.language
        self.language = language_on(parent) or outer
        yield BOUNDARY, parent
        document.look_ahead(parent, 0)
        self._skip_loose(parent.text, parent)
        for child in document.children(parent):
            yield from self._block(child)
            self._skip_loose(child.tail, child)
        yield BOUNDARY, parent
        self.language = outer

    def _block(self, element: Element) -> Iterator[NamedBlock]:
        document, name = self.document, name_of(element.tag)
        if name == "div":
            yield from self._division(element)
        elif name in _CONTAINERS or (name in _LISTS and not self._is_one_block(self, element)):
            yield from self._blocks_inside(element)
        elif element.tag == INCLUDE:
            with self.includes.opened(document, document.finish(element)) as (self.document, content):
                yield from self._block(content)
            self.document = document
        elif name == "teiheader":
            self.context.note_header(self._completed(element))
            # Such entities stand for a project's boilerplate, which no article needs.
            words = flat_text(element) if document.entities.unknown else ""
            document.entities.unknown -= {name for name in document.entities.unknown if f"[{name}]" in words}
        elif name in ("front", "titlepage"):
            self._skip_matter(element)
        elif name in _NOT_TEXT:
            for _ in document.children(element):
                pass
        elif name not in ENTRIES and name not in _LEAVES and self._holds_articles(element, name):
            yield from self._blocks_inside(element)
        else:
            yield name, self._completed(element)

    def _division(self, division: Element) -> Iterator[NamedBlock]:
        yield BOUNDARY, division
        self.read_opening(division)
        kind = type_of(division) or keyword(index_value(division, "objecttype"))
        if volume := division.get("n" if kind in WORDS["volume_types"] else "vol"):
            self.context.pages.begin_volume(tidy(volume))
        if kind in WORDS["matter_types"] or _is_back_matter(division):
            self._skip_matter(division)
        elif (is_typed_article(division) or _is_stub(division)) and not self._holds_entries(division):
            yield ARTICLE, self._completed(division)
        elif kind not in WORDS["volume_types"] + WORDS["section_types"] and self._is_one_block(self, division):
            yield name_of(division.tag), self._completed(division)
        else:
            yield from self._blocks_inside(division)

    def _holds_entries(self, element: Element) -> bool:
        self.document.look_ahead(element, _OPENING_CHILDREN)
        return len(element) > 0 and next(element.iter("{*}entry", "{*}entryFree"), None) is not None

    def _holds_articles(self, element: Element, name: str) -> bool:
        """Tell whether an element that is usually a block is a wrapper here."""
        if element.getparent() is None and name not in ("p", "item"):
            return True
        if name == "superentry":
            _share_form(self.document.finish(element))
        if self._holds_entries(element):
            return True
        has_list = name == "item" and len(element) == 2 and name_of(element[1].tag) == "list"
        return has_list and is_letter_heading(flat_text(element[0])) and is_blank(element[0].tail)

    def _completed(self, element: Element) -> Element:
        self.document.finish(element)
        if self.document.has_includes:
            self.includes.expand(self.document, element)
        return element

    def _skip_matter(self, element: Element) -> None:
        self.skip("front or back matter", self.document.finish(element))
        self.context.pages.note_milestones_in(element)

    def _skip_loose(self, text: str | None, near: Element) -> None:
        if text and not text.isspace():
            self.tally.add("body text outside any article", text, self.document.source, near.sourceline)


def _is_stub(division: Element) -> bool:
    return type_of(division) in WORDS["stub_types"] and child_named(division, "head") is not None


def _is_back_matter(division: Element) -> bool:
    parent, head = division.getparent(), child_named(division, "head")
    if parent is None or name_of(parent.tag) != "back":
        return False
    description = type_of(division) + ("" if head is None else flat_text(head).lower())
    return not any(word in description for word in WORDS["supplements"])


def _share_form(group: Element) -> None:
    """Give the headword of a `superEntry` to those of its homographs that have none."""
    homographs = [child for child in group if name_of(child.tag) in ENTRIES]
    if homographs and (form := child_named(group, "form")) is not None:
        for entry in homographs:
            if child_named(entry, "form") is None and child_named(entry, "orth") is None:
                entry.insert(0, shared := deepcopy(form))
                shared.tail, entry.text = entry.text, None
