"""Reads CirrusSearch dumps, which have an index line and then a document for each page."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.wikipedia import wikitext
from ingest.wikipedia.dumps.lines import NumberedLine
from ingest.wikipedia.dumps.unpacking import CUT_SHORT
from ingest.wikipedia.leads import bold_names, clean_lead, life_in_categories, lists_namesakes
from ingest.wikipedia.records import DumpRecord, Item, Namesakes, Page, Redirect, Untitled


class _CirrusTitle(msgspec.Struct):
    namespace: int = 0
    title: str | None = None
    fragment: str | None = None
    interwiki: str | None = None


class _Point(msgspec.Struct):
    lat: float | None = None
    lon: float | None = None


class _Coordinates(msgspec.Struct):
    coord: _Point | None = None
    primary: bool | None = None
    globe: str | None = None


class _CirrusDocument(msgspec.Struct):
    title: str | None = None
    namespace: int = 0
    page_type: str | None = None
    opening_text: str | None = None
    text: str | None = None
    source_text: str | None = None
    wikibase_item: str | None = None
    incoming_links: int | None = None
    template: list[str] | None = None
    category: list[str] | None = None
    outgoing_link: list[str] | None = None
    redirect: list[_CirrusTitle] | None = None
    redirect_target: _CirrusTitle | None = None
    coordinates: list[_Coordinates] | None = None


def documents(file: Path, lines: Iterator[NumberedLine]) -> Iterator[NumberedLine]:
    """Pass over the index lines."""
    for number, _ in lines:
        if not (following := next(lines, None)):
            raise InputError.at(file, CUT_SHORT, number)
        yield following


def records(file: Path, lines: Iterable[NumberedLine]) -> Iterator[DumpRecord]:
    decode = msgspec.json.Decoder(_CirrusDocument).decode
    for number, line in lines:
        try:
            document = decode(line)
        except msgspec.DecodeError as error:
            raise InputError.at(file, f"is no whole CirrusSearch document ({error})", number) from error
        if not document.title:
            yield Untitled(number)
        elif document.namespace == 0:
            yield from _records_of_page(document.title, document)


def _records_of_page(title: str, document: _CirrusDocument) -> Iterator[DumpRecord]:
    if document.page_type == "redirect":
        if (target := document.redirect_target) and target.title and target.namespace == 0 and not target.interwiki:
            yield Redirect(title, target.title, bool(target.fragment))
        return
    yield _page(title, document)
    if item := _item(title, document):
        yield item
    # These do not say whether they lead to a section; a redirect's own document, if there is one, does.
    for other in document.redirect or ():
        if other.title and other.namespace == 0:
            yield Redirect(other.title, title)


def _page(title: str, document: _CirrusDocument) -> Page | Namesakes:
    source = document.source_text or ""
    lead = clean_lead(document.opening_text or "") or clean_lead(document.text or "")
    # Lua modules are listed as templates too, and ordinary articles may use one that is called `Disambiguation`.
    templates = (name for name in document.template or () if not name.startswith("Modul"))
    if lists_namesakes(title, lead, templates, document.category or ()):
        links = wikitext.listed(source) if source else (link.replace("_", " ") for link in document.outgoing_link or ())
        return Namesakes(title, tuple(links))
    bold = bold_names(title, wikitext.lead(source)[1]) if source else ()
    return Page(title, lead, document.wikibase_item or None, tuple(bold), document.incoming_links)


def _item(title: str, document: _CirrusDocument) -> Item | None:
    """Gather what the page itself says of its item: a position, or dates and gender in its categories."""
    if not document.wikibase_item:
        return None
    born, died, gender = life_in_categories(document.category or ())
    own = (each.coord for each in document.coordinates or () if each.primary and each.globe in (None, "earth"))
    points = ((point.lat, point.lon) for point in own if point and point.lat is not None and point.lon is not None)
    coordinates = next(points, None)
    if not (born or died or gender or coordinates):
        return None
    return Item(document.wikibase_item, title, born=born, died=died, gender=gender, coordinates=coordinates)
