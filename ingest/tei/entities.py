"""Entities whose DTD is absent, and DTDs and entities that are files."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import chain
from typing import Any

from lxml import etree

from ingest.errors import InputError
from ingest.tei.sources import Source

_NAMED = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z_][\w.-]{0,62});")
_LONGEST_ENTITY = 65
_DECLARED_ENCODING = re.compile(rb"\A(<\?xml[^>]*?)\s+encoding\s*=\s*[\"'][^\"']*[\"']")
_GREEK_NAMES = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρςστυφχψω", strict=True))
_ACCENTS = {
    **{"grave": "\u0300", "acute": "\u0301", "circ": "\u0302", "tilde": "\u0303", "macr": "\u0304", "breve": "\u0306"},
    **{"dot": "\u0307", "uml": "\u0308", "ring": "\u030a", "caron": "\u030c", "cedil": "\u0327", "ogon": "\u0328"},
}
_WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}


def searchable_chunks(source: Source) -> Iterator[bytes]:
    """Yield the file's bytes with its markup in ASCII, so that it can be searched before it is parsed."""
    chunks = source.chunks()
    first = next(chunks, b"")
    encoding = next((name for start, name in _WIDE_ENCODINGS.items() if first.startswith(start)), None)
    if encoding is None:
        yield from chain([first], chunks)
        return
    try:
        for text in codecs.iterdecode(chain([first], chunks), encoding):
            yield _DECLARED_ENCODING.sub(rb"\1", text.encode())
    except UnicodeError as error:
        raise InputError.at(str(source), f"begins as {encoding.upper()}, but does not go on so") from error


def standard_entity(name: str) -> str | None:
    """Look an entity up in the ISO sets. HTML has all of them but the Greek letters and some with accents."""
    if characters := html5.get(f"{name};"):
        return characters
    if name.endswith("gr") and (letter := _GREEK.get(name[:-2].lower())):
        return letter.upper() if name[0].isupper() else letter
    return name[0] + accent if (accent := _ACCENTS.get(name[1:])) else None


class EntityResolver(etree.Resolver):
    """Supplies one document's entities and DTDs, so that the parser never opens a file or the network."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.declared: set[str] = set()
        self.unknown: set[str] = set()
        self.files: list[Source] = []
        self._prolog_requests: Counter[str] = Counter()
        self._in_prolog = True

    def end_prolog(self, root: Any) -> None:
        """Learn what the DTD declares. Any other file asked for from now on holds text, and must be there."""
        info = root.getroottree().docinfo
        for dtd in (info.internalDTD, info.externalDTD):
            if dtd is not None:
                self.declared.update(entity.name for entity in dtd.iterentities())
        self._in_prolog = False

    def resolve(self, url: str, public_id: str | None, context: Any) -> Any:  # type: ignore[override]
        # The prolog is parsed twice, and asks for the same files first each time.
        self._prolog_requests[url] += 1 if self._in_prolog else -1
        try:
            file = self.source.referenced_file(url or "")
        except LookupError as error:
            if self._prolog_requests[url] >= 0:
                return self.resolve_string(" ", context, base_url=url)
            raise InputError.at(str(self.source), f"the entity file {url!r} {error}") from error
        self.files.append(file)
        chunks = searchable_chunks(file)
        content = b"".join(chunks if self._in_prolog else self.replace_undeclared(chunks))
        return self.resolve_string(content or b" ", context, base_url=url)

    def replace_undeclared(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Replace undeclared entities: standard ones by their characters, others by their names in brackets."""
        held = b""
        for chunk in chunks:
            chunk = held + chunk
            cut = chunk.rfind(b"&", -_LONGEST_ENTITY)
            chunk, held = (chunk, b"") if cut < 0 else (chunk[:cut], chunk[cut:])
            yield _NAMED.sub(self._replacement, chunk) if b"&" in chunk else chunk
        yield _NAMED.sub(self._replacement, held)

    def _replacement(self, match: re.Match[bytes]) -> bytes:
        name = match[1].decode()
        if name in self.declared:
            return match[0]
        if characters := standard_entity(name):
            return "".join(f"&#{ord(character)};" for character in characters).encode()
        self.unknown.add(name)
        return b"[%s]" % match[1]
