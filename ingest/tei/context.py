"""What is known at a point in a file: where it is in the book, and what its header has defined."""

from dataclasses import dataclass, field

from ingest.tei.document import Element
from ingest.tei.elements import XML_ID, flat_text, name_of
from ingest.tei.pagination import Pagination
from ingest.tei.vocabulary import style_in

EMPHASES = ("b", "strong", "i", "em", "emph", "sc")
"""The names of these elements are type styles."""


@dataclass(slots=True)
class FileContext:
    pages: Pagination = field(default_factory=Pagination)
    renditions: dict[str, str] = field(default_factory=dict)
    glyphs: dict[str, str] = field(default_factory=dict)
    addresses: list[str] = field(default_factory=list)
    """These are the URIs under which the file is published."""

    def note_header(self, header: Element) -> None:
        for rendition in header.iter("{*}rendition"):
            name = rendition.get(XML_ID, "")
            self.renditions[name] = flat_text(rendition) or name
        for glyph in header.iter("{*}char", "{*}glyph"):
            if (mapping := glyph.find("{*}mapping")) is not None:
                self.glyphs[glyph.get(XML_ID, "")] = flat_text(mapping)
        self.addresses += map(flat_text, header.iterfind("{*}fileDesc/{*}publicationStmt/{*}idno"))
        self.pages.note_header(header)

    def style_of(self, element: Element) -> str:
        name = name_of(element.tag)
        description = name if name in EMPHASES else ""
        for key, value in element.items():
            if key == "rendition":
                value = " ".join(self.renditions.get(pointer.lstrip("#"), pointer) for pointer in value.split())
            if key in ("rend", "rendition", "style"):
                description += " " + value
        # A bare `hi` is a change of type, which is nearly always to italics.
        return style_in(description) if description else "italic" if name == "hi" else ""
