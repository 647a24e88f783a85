"""XInclude, kept to the input's own folder and to a bounded amount of repetition."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, pairwise
from pathlib import Path

from ingest.errors import InputError
from ingest.tei.document import INCLUDE, Document, Element
from ingest.tei.entities import searchable_chunks
from ingest.tei.sources import Source

MAX_DEPTH = 8
MAX_REPEATED = 20 << 20
"""A document may take in this many bytes from files that it has included before."""
_XINCLUDE, _DOCTYPE = b"/XInclude", b"<!DOCTYPE"
_MIN_COUNTED_BYTES = 1 << 13


class Includes:
    """The files that one document takes in, directly or through others."""

    def __init__(self, source: Source) -> None:
        self.files: dict[tuple[Path, str], Source] = {}
        self._chain = [source.identity()]
        self._repeated = 0

    @contextmanager
    def opened(self, document: Document, include: Element) -> Iterator[tuple[Document, Element]]:
        """Give the document to read from, and what the include stands for: another file's root, or the fallback."""
        source = self._locate(document, include)
        if source is None:
            yield document, include.find("{*}fallback")
        elif include.get("parse") == "text":
            del include[:]
            include.tag, include.text = "seg", _read_text(source, include.get("encoding", "utf-8"))
            yield document, include
        else:
            self._chain.append(source.identity())
            part = Document(source)
            part.entities.unknown = document.entities.unknown
            yield part, part.root
            part.finish(part.root)
            self.files.update((file.identity(), file) for file in part.entities.files)
            self._chain.pop()

    def expand(self, document: Document, element: Element) -> None:
        """Fill each include in a finished element with what it stands for."""
        while (include := next(element.iter(INCLUDE), None)) is not None:
            with self.opened(document, include) as (part, content):
                if content is not include:
                    include.tag, include.text = "seg", None
                    self.expand(part, part.finish(content))
                    content.tail, include[:] = None, [content]

    def _locate(self, document: Document, include: Element) -> Source | None:
        address = include.get("href", "")

        def refusal(cause: str) -> InputError:
            return InputError.at(str(document.source), f"the include of {address!r} {cause}", include.sourceline)

        try:
            source = document.source.referenced_file(address)
        except LookupError as error:
            if include.find("{*}fallback") is None:
                raise refusal(str(error)) from error
            return None
        if include.get("xpointer"):
            raise refusal("has an xpointer, and only whole files can be included")
        if (identity := source.identity()) in self._chain:
            raise refusal("leads back to a file that includes it")
        if len(self._chain) > MAX_DEPTH:
            raise refusal(f"is nested deeper than the limit of {MAX_DEPTH} includes")
        if identity in self.files:
            self._repeated += max(_MIN_COUNTED_BYTES, sum(map(len, source.chunks())))
            if self._repeated > MAX_REPEATED:
                raise refusal(f"repeats files past the limit of {MAX_REPEATED >> 20} MiB")
        self.files[identity] = source
        return source


def parts_of(source: Source) -> list[Source]:
    """List every other file that reading this one opens: includes, entities and DTDs."""
    mentioned = _mentioned(source)
    if not mentioned:
        return []
    document, includes = Document(source), Includes(source)
    if document.entities.declared or _XINCLUDE in mentioned:
        _visit(document, document.root, includes)
    return list((includes.files | {file.identity(): file for file in document.entities.files}).values())


def _visit(document: Document, element: Element, includes: Includes) -> None:
    if element.tag == INCLUDE:
        with includes.opened(document, document.finish(element)) as (part, content):
            _visit(part, content, includes)
    elif document.is_open(element) or (document.has_includes and element.find(f".//{INCLUDE}") is not None):
        for child in document.children(element):
            _visit(document, child, includes)


def _mentioned(source: Source) -> set[bytes]:
    """Find the markup that may lead to other files, which is far quicker than parsing."""
    overlapping = (last + chunk for last, chunk in pairwise(chain([b""], searchable_chunks(source))))
    return {markup for text in overlapping for markup in (_XINCLUDE, _DOCTYPE) if markup in text}


def _read_text(source: Source, encoding: str) -> str:
    try:
        text = b"".join(source.chunks()).decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError.at(str(source), f"is included as text, but is not in {encoding}") from error
    return "".join(character if character.isprintable() else " " for character in text)
