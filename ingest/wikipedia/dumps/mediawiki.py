"""Reads MediaWiki's XML export, in any version of its schema."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from lxml import etree

from ingest.errors import InputError
from ingest.wikipedia import wikitext
from ingest.wikipedia.leads import bold_names
from ingest.wikipedia.records import DumpRecord, Namesakes, Page, Redirect


class RawPage(NamedTuple):
    title: str
    text: str
    redirect: str | None
    """This is the title that it redirects to. It is empty in old dumps, which only say that it does."""


def documents(file: Path, stream: IO[bytes]) -> Iterator[RawPage]:
    """Yield the pages of the main namespace, each with its last revision."""
    try:
        for _, page in etree.iterparse(stream, tag="{*}page", resolve_entities=False):
            if page.findtext("{*}ns") == "0" and (title := page.findtext("{*}title")):
                text = page.findtext("{*}revision[last()]/{*}text") or ""
                redirect = page.find("{*}redirect")
                yield RawPage(title, text, None if redirect is None else redirect.get("title", ""))
            page.clear()
            while page.getprevious() is not None:
                del page.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError.at(file, f"is cut short or damaged ({error.msg})", error.lineno) from error


def records(pages: Iterable[RawPage]) -> Iterator[DumpRecord]:
    return (_record(*page) for page in pages)


def _record(title: str, text: str, redirect: str | None) -> DumpRecord:
    if redirect is not None:
        target, _, section = wikitext.first_link(text).partition("#")
        return Redirect(title, redirect or target, bool(section))
    lead, bold = wikitext.lead(text)
    if wikitext.is_disambiguation(title, lead, text):
        return Namesakes(title, tuple(wikitext.listed(text)))
    return Page(title, lead, aliases=tuple(bold_names(title, bold)))
