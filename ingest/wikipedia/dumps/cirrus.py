"""Reads CirrusSearch dumps, which have an index line and then a document for each page."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.wikipedia import wikitext
from ingest.wikipedia.leads import bold_names, clean_lead, lists_namesakes
from ingest.wikipedia.records import DumpRecord, Namesakes, Page, Redirect


class _CirrusTitle(msgspec.Struct):
    namespace: int = 0
    title: str = ""
    fragment: str | None = None
    interwiki: str | None = None


class _CirrusDocument(msgspec.Struct):
    title: str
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


def read(file: Path, lines: Iterator[tuple[int, str]]) -> Iterator[DumpRecord]:
    decode = msgspec.json.Decoder(_CirrusDocument).decode
    for number, _ in lines:
        if not (following := next(lines, None)):
            raise InputError.at(file, "ends too early; its download may have been cut short", number)
        try:
            document = decode(following[1])
        except msgspec.DecodeError as error:
            raise InputError.at(file, f"is no whole CirrusSearch document ({error})", following[0]) from error
        if document.namespace == 0:
            yield from _records(document)


def _records(document: _CirrusDocument) -> Iterator[DumpRecord]:
    if document.page_type == "redirect":
        if (target := document.redirect_target) and target.namespace == 0 and not target.interwiki:
            yield Redirect(document.title, target.title, bool(target.fragment))
        return
    yield _page(document)
    # These do not say whether they lead to a section; a redirect's own document, if there is one, does.
    yield from (Redirect(other.title, document.title) for other in document.redirect or () if other.namespace == 0)


def _page(document: _CirrusDocument) -> Page | Namesakes:
    title, source = document.title, document.source_text or ""
    lead = clean_lead(document.opening_text or "") or clean_lead(document.text or "")
    # Lua modules are listed as templates too, and ordinary articles may use one that is called `Disambiguation`.
    templates = (name for name in document.template or () if not name.startswith("Modul"))
    if lists_namesakes(title, lead, templates, document.category or ()):
        links = wikitext.listed(source) if source else (link.replace("_", " ") for link in document.outgoing_link or ())
        return Namesakes(title, tuple(links))
    bold = bold_names(title, wikitext.lead(source)[1]) if source else ()
    return Page(title, lead, document.wikibase_item or None, tuple(bold), document.incoming_links)
