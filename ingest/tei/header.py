"""What a header says of the printed work."""

from dataclasses import dataclass

from ingest.tei.document import INCLUDE, Document, Element
from ingest.tei.elements import flat_text, name_of
from ingest.tei.includes import Includes
from ingest.tei.pagination import without_volume
from ingest.tei.sources import Source
from ingest.tei.vocabulary import type_of
from ingest.tei.years import printed_years

_MAX_PRELIMINARIES = 4


@dataclass(frozen=True, slots=True)
class Header:
    title: str = ""
    source_title: str = ""
    """This is the title of the book that the file was made from, without the number of its volume."""
    years: tuple[int, ...] = ()
    series: str | None = None
    languages: tuple[str, ...] = ()
    """These are as `langUsage` writes them. If it names the headwords' languages, only those are here."""


def read_header(source: Source) -> Header:
    """Read a file's own header. In a corpus, the first member's fills what that leaves open."""
    document = Document(source)
    parts = _preliminaries(document, document.root, Includes(source))
    headers = [part for part in parts if name_of(part.tag) == "teiheader"]
    fronts = [part for part in parts if name_of(part.tag) != "teiheader"]
    return Header(
        title=next(filter(None, map(_title, headers)), ""),
        source_title=next(filter(None, map(_source_title, headers)), ""),
        years=printed_years(headers, fronts),
        series=next(filter(None, map(_series, headers)), None),
        languages=next(filter(None, map(_languages, headers)), ()),
    )


def _preliminaries(document: Document, parent: Element, includes: Includes) -> list[Element]:
    """Collect the headers and the front matter that stand before the first body."""
    name = name_of(parent.tag)
    if parent.tag == INCLUDE:
        with includes.opened(document, document.finish(parent)) as (part, content):
            return _preliminaries(part, content, includes)
    if name in ("teiheader", "front"):
        includes.expand(document, document.finish(parent))
        return [parent]
    found = []
    if name.startswith("tei") or name == "text":
        for child in document.children(parent):
            found += _preliminaries(document, child, includes)
            if name_of(child.tag) in ("tei", "tei.2", "text", "body", "group") or len(found) >= _MAX_PRELIMINARIES:
                break
    return found


def _title(header: Element) -> str:
    """Give the title of the work, and not that of an article in it."""
    titles = [title for title in header.iterfind("{*}fileDesc/{*}titleStmt/{*}title") if flat_text(title)]
    if titles and titles[0].get("level") == "a":
        titles = [title for title in titles if title.get("level") in ("m", "j") and type_of(title) != "sub"]
    main = [title for title in titles if type_of(title) == "main"]
    return flat_text((main or titles)[0]) if titles else ""


def _source_title(header: Element) -> str:
    paths = (".//{*}titleStmt/{*}title[@level='m']", ".//{*}sourceDesc//{*}title", ".//{*}seriesStmt/{*}title")
    titles = [title for path in paths for title in header.iterfind(path)]
    own = flat_text(header.find(".//{*}title")) if titles else ""
    larger = [title for title in titles if title.get("level") != "a" and name_of(title.getparent().tag) != "analytic"]
    return without_volume(next((words for words in map(flat_text, larger) if words and words != own), ""))


def _series(header: Element) -> str | None:
    """Name the work of which this is one edition. The header's own `seriesStmt` is the digital collection's."""
    title = header.find(".//{*}sourceDesc//{*}edition/../{*}title")
    return None if title is None else " ".join((title.text or "").split())


def _languages(header: Element) -> tuple[str, ...]:
    languages = header.findall(".//{*}langUsage/{*}language")
    of_headwords = [language for language in languages if language.get("role") in ("objectLanguage", "sourceLanguage")]
    return tuple(each.get("ident") or each.get("id") or flat_text(each) for each in of_headwords or languages)
