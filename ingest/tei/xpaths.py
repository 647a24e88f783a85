"""Articles picked by a manifest's XPaths. These may look anywhere, so each file is held whole."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from ingest.errors import InputError
from ingest.tei.context import FileContext
from ingest.tei.document import Document, Element
from ingest.tei.drafts import Draft, draft_selection
from ingest.tei.includes import Includes
from ingest.tei.skipped import Tally
from ingest.tei.sources import Source
from ingest.tei.vocabulary import language_on
from ingest.tei.work import XPaths

_PREFIX = re.compile(r"""("[^"]*"|'[^']*')|\btei:(?!:)""")


def compile_xpath(expression: str) -> Any:
    """Namespaces are taken off the elements, so `div` and `tei:div` both find a division. Raises `XPathError`."""
    return etree.XPath(_PREFIX.sub(lambda match: match[1] or "", expression), regexp=False, smart_strings=False)


def selected_drafts(source: Source, xpaths: XPaths, tally: Tally) -> Iterator[Draft]:
    document, context = Document(source), FileContext()
    root = document.finish(document.root)
    Includes(source).expand(document, root)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]

    def selector(expression: str, *, elements: bool = True) -> Any:
        xpath = compile_xpath(expression)

        def select(context: Element) -> list[Any]:
            try:
                found = xpath(context)
            except etree.XPathError as error:
                raise InputError.at(str(source), f"the XPath {expression!r} fails: {error}") from error
            found = found if isinstance(found, list) else [str(found)]
            if not all(etree.iselement(item) or (isinstance(item, str) and not elements) for item in found):
                raise InputError.at(str(source), f"the XPath {expression!r} must select elements")
            return found

        return select

    articles = set(selector(xpaths.article)(root))
    headword, text = selector(xpaths.headword, elements=False), selector(xpaths.text)
    read: set[Element] = set()

    def visit(element: Element, language: str, in_body: bool) -> Iterator[Draft]:
        language = language_on(element) or language
        if element in articles:
            if not (heads := headword(element)):
                raise InputError.at(str(source), f"the XPath {xpaths.headword!r} finds no headword", element.sourceline)
            read.update(body := text(element))
            read.add(heads[0])
            yield draft_selection(element, heads[0], body, context)._replace(outer_language=language)
        if element.tag == "teiHeader":
            context.learn(element)
        elif element not in read:
            context.turn(element)
            in_body = in_body and element.tag not in ("front", "back")
            loose = " ".join([element.text or "", *(child.tail or "" for child in element)])
            reason: Any = "headings" if element.tag in ("head", "fw") else "body text outside any article"
            tally.add(reason if in_body else "front or back matter", loose, source, element.sourceline)
            for child in element:
                yield from visit(child, language, in_body)

    yield from visit(root, "", in_body=True)
