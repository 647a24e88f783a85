"""Reads MediaWiki's XML export, in any version of its schema."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO

from lxml import etree

from ingest.errors import InputError
from ingest.wikipedia import wikitext
from ingest.wikipedia.leads import bold_names
from ingest.wikipedia.records import DumpRecord, Namesakes, Page, Redirect


def read(file: Path, stream: IO[bytes]) -> Iterator[DumpRecord]:
    try:
        for _, page in etree.iterparse(stream, tag="{*}page", resolve_entities=False):
            if page.findtext("{*}ns") == "0" and (title := page.findtext("{*}title")):
                yield _record(title, page)
            page.clear()
            while page.getprevious() is not None:
                del page.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError.at(file, f"is cut short or damaged ({error.msg})", error.lineno) from error


def _record(title: str, page: etree._Element) -> DumpRecord:
    text = page.findtext("{*}revision[last()]/{*}text") or ""
    if (redirect := page.find("{*}redirect")) is not None:
        target, _, section = wikitext.first_link(text).partition("#")
        return Redirect(title, redirect.get("title") or target, bool(section))
    lead, bold = wikitext.lead(text)
    if wikitext.is_disambiguation(title, lead, text):
        return Namesakes(title, tuple(wikitext.listed(text)))
    return Page(title, lead, aliases=tuple(bold_names(title, bold)))
