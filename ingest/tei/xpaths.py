"""Articles picked by a manifest's XPaths. These may look anywhere, so each file is held whole."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from lxml import etree

from ingest.errors import InputError
from ingest.tei.context import FileContext
from ingest.tei.document import Document, Element
from ingest.tei.drafts import Draft, draft_selection
from ingest.tei.elements import language_on, loose_text
from ingest.tei.includes import Includes
from ingest.tei.skipped import SkipTally
from ingest.tei.sources import Source
from ingest.tei.work import XPaths

_PREFIX = re.compile(r"""("[^"]*"|'[^']*')|\btei:(?!:)""")


def compile_xpath(expression: str) -> Any:
    """Compile an XPath, or raise `XPathError`. Elements lose their namespaces, so `div` and `tei:div` are the same."""
    return etree.XPath(_PREFIX.sub(lambda match: match[1] or "", expression), regexp=False, smart_strings=False)


def selected_drafts(source: Source, xpaths: XPaths, tally: SkipTally) -> Iterator[Draft]:
    document, context = Document(source), FileContext()
    root = document.finish(document.root)
    Includes(source).expand(document, root)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]

    compiled = cache(compile_xpath)

    def select(expression: str, start: Element, *, strings_too: bool = False) -> list[Any]:
        try:
            found = compiled(expression)(start)
        except etree.XPathError as error:
            raise InputError.at(str(source), f"the XPath {expression!r} fails: {error}") from error
        found = found if isinstance(found, list) else [str(found)]
        if not all(etree.iselement(item) or (strings_too and isinstance(item, str)) for item in found):
            raise InputError.at(str(source), f"the XPath {expression!r} must select elements")
        return found

    articles = set(select(xpaths.article, root))
    read: set[Element] = set()

    def visit(element: Element, language: str, in_body: bool, path: str) -> Iterator[Draft]:
        language = language_on(element) or language
        if element in articles:
            if not (heads := select(xpaths.headword, element, strings_too=True)):
                raise InputError.at(str(source), f"the XPath {xpaths.headword!r} finds no headword", element.sourceline)
            body = select(xpaths.text, element)
            read.update(body, [heads[0]])
            yield draft_selection(element, heads[0], body, context)._replace(
                outer_language=language, source=source, path=path
            )
        if element.tag == "teiHeader":
            context.note_header(element)
        elif element not in read:
            context.pages.note_milestone(element)
            in_body = in_body and element.tag not in ("front", "back")
            loose = loose_text(element)
            reason: Any = "headings" if element.tag in ("head", "fw") else "body text outside any article"
            tally.add(reason if in_body else "front or back matter", loose, source, element.sourceline)
            is_include = element.tag == "seg" and "href" in element.attrib
            for number, child in enumerate(element, 1):
                yield from visit(child, language, in_body, path if is_include else f"{path}/*[{number}]")

    yield from visit(root, "", in_body=True, path="/*")
