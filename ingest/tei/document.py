"""An XML file as a tree that grows at its end while its beginning is thrown away."""

import gc
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from lxml import etree

from ingest.errors import InputError
from ingest.tei.entities import EntityResolver, searchable_chunks
from ingest.tei.sources import CHUNK, Source

Element: TypeAlias = Any

INCLUDE = "{http://www.w3.org/2001/XInclude}include"
TOO_DEEP = "its elements are nested deeper than the limit of 256"

_DROPPED = "{urn:encyclograph}dropped"
"""This attribute counts the children that were thrown away."""
_PROLOG_STEP = 512
_KEPT_CHILDREN = 64
_LONGEST_ARTICLE = 2 << 20
_OBJECTS_PER_COLLECTION, _YOUNG_COLLECTIONS = 5000, 100
_CAUSES = {
    "amplification|entity.*(loop|depth)": "its entities expand past the limit of five times its size",
    "excessive depth": TOO_DEEP,
    "text node too long|huge|buffer size limit": "one run of text is longer than the limit of 10 million bytes",
    "invalid bytes|not proper utf-8": (
        "its bytes are not in the encoding that it declares (UTF-8, if none); "
        'save it as UTF-8, or begin it with the right one, as in <?xml version="1.0" encoding="windows-1252"?>'
    ),
}


class MalformedFile(InputError):
    source: Source


class Document:
    def __init__(self, source: Source) -> None:
        _free_earlier_documents()
        self.source = source
        self.entities = EntityResolver(source)
        self.has_includes = False
        self._ended = False
        root = self._read_prolog()
        self.entities.end_prolog(root)
        self._chunks = self.entities.replace_undeclared(searchable_chunks(source))
        # Events cost more than parsing does, so only the root and the includes are announced.
        self._parser = self._new_parser(tag=(root.tag, INCLUDE), resolve_entities=True)
        self.root: Element = None
        while self.root is None and not self._ended:
            self.read_chunk()

    def children(self, parent: Element) -> Iterator[Element]:
        """Yield each child as soon as it has begun. Those before its predecessor may be gone from the tree."""
        while not len(parent) and self.is_open(parent):
            self.read_chunk()
        child, seen = next(iter(parent), None), 0
        while child is not None:
            yield child
            following = child.getnext()
            child = following if following is not None else self.finish(child).getnext()
            seen += 1
            if seen == _KEPT_CHILDREN and child is not None:
                del parent[: seen - 1]
                parent.set(_DROPPED, str(int(parent.get(_DROPPED, 0)) + seen - 1))
                seen = 1

    def finish(self, element: Element) -> Element:
        """Read to the end of the element and of the text that follows it."""
        while self.is_open(element):
            self.read_chunk()
        return element

    def skim(self) -> None:
        """Read to the end of the file, keeping nothing."""
        while not self._ended:
            element = self.root
            while len(element):
                del element[:-1]
                element = element[0]
            self.read_chunk()

    def look_ahead(self, element: Element, children: int) -> None:
        """Read until the element has ended or has more children than this, but no further than any article goes."""
        for _ in range(_LONGEST_ARTICLE // CHUNK):
            if len(element) > children or not self.is_open(element):
                return
            self.read_chunk()

    def is_open(self, element: Element) -> bool:
        while element is not None:
            if element.getnext() is not None:
                return False
            element = element.getparent()
        return not self._ended

    def read_chunk(self) -> None:
        try:
            if (chunk := next(self._chunks, None)) is not None:
                self._parser.feed(chunk)
            else:
                self._ended = True
                self._parser.close()
        except etree.XMLSyntaxError as error:
            raise self._explain(error) from error
        for _, element in self._parser.read_events():
            self.has_includes |= element.tag == INCLUDE
            if self.root is None:
                self.root = element

    def _read_prolog(self) -> Element:
        """Find the root by a forgiving look at the file's beginning in which no entity is expanded."""
        parser, blank = self._new_parser(recover=True, resolve_entities=False), True
        for chunk in searchable_chunks(self.source):
            if blank and (start := chunk.lstrip(b"\xef\xbb\xbf \t\r\n")):
                if not start.startswith(b"<"):
                    raise self._fault("is not XML: it does not begin with a tag", 1)
                blank = False
            for offset in range(0, len(chunk), _PROLOG_STEP):
                try:
                    parser.feed(chunk[offset : offset + _PROLOG_STEP])
                except etree.XMLSyntaxError as error:
                    raise self._explain(error) from error
                for _, root in parser.read_events():
                    return root
        if blank:
            raise self._fault("is empty")
        for entry in parser.feed_error_log.filter_from_errors():
            raise self._fault(_cause(entry.message), entry.line)
        raise self._fault("is not well-formed XML: it has no root element", 1)

    def _new_parser(self, **options: Any) -> Any:
        parser = etree.XMLPullParser(
            ("start",), collect_ids=False, load_dtd=True, remove_comments=True, remove_pis=True, **options
        )
        parser.resolvers.add(self.entities)
        return parser

    def _explain(self, error: Any) -> InputError:
        return self._fault(_cause(error.msg or ""), error.lineno)

    def _fault(self, cause: str, line: int | None = None) -> InputError:
        error = MalformedFile(*InputError.at(str(self.source), cause, line).args)
        error.source = self.source
        return error


def path_of(element: Element) -> str:
    """Write the XPath that finds an element in its file by counting. It must not have been thrown away yet."""
    path = ""
    while (parent := element.getparent()) is not None:
        path = f"/*[{int(parent.get(_DROPPED, 0)) + parent.index(element) + 1}]{path}"
        element = parent
    return f"/*{path}"


def _free_earlier_documents() -> None:
    """Collect young cycles, even while a build has paused the collector. lxml's pull parser and its tree form one.

    The oldest generation is left alone, so the articles that are already read are not walked again and again.
    """
    new_objects, collections, _ = gc.get_count()
    if new_objects > _OBJECTS_PER_COLLECTION:
        gc.collect(1 if collections >= _YOUNG_COLLECTIONS else 0)


def _cause(message: str) -> str:
    for pattern, cause in _CAUSES.items():
        if re.search(pattern, message, re.IGNORECASE):
            return cause
    return "is not well-formed XML: " + " ".join(re.sub(r", line \d+, column \d+$", "", message).split())
