"""What is known at a point in a file: where it is in the book, and what its header has defined."""

from dataclasses import dataclass, field

from ingest.tei.document import Element
from ingest.tei.elements import XML_ID, flat_text, name_of
from ingest.tei.text import tidy
from ingest.tei.vocabulary import WORDS, style_in, type_of

EMPHASES = ("b", "strong", "i", "em", "emph", "sc")
"""The names of these elements are type styles."""


@dataclass(slots=True)
class FileContext:
    volume: str | None = None
    page: str | None = None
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
        volumes = {
            scope.get("n") or flat_text(scope)
            for scope in header.iterfind(".//{*}sourceDesc//{*}biblScope")
            if (scope.get("unit") or type_of(scope)) in WORDS["volume_types"]
        }
        if len(volumes) == 1:
            self.volume = volumes.pop() or self.volume

    def note_milestone(self, element: Element) -> None:
        """Take note of an element if it begins a page or a volume."""
        name = name_of(element.tag)
        unit = element.get("unit", "").lower() if name == "milestone" else name
        if unit in ("pb", "page"):
            volume, _, page = tidy(element.get("n", "")).rpartition(":")
            self.volume, self.page = self.volume or volume or None, page or None
        elif unit in WORDS["volume_types"]:
            self.volume = tidy(element.get("n", "")) or self.volume
        elif unit == "fw" and not self.page and type_of(element) in ("pagenum", "pageno", "page"):
            self.page = flat_text(element) or None

    def note_milestones_in(self, element: Element) -> None:
        """Follow the pages and volumes through an element whose text is not read."""
        for milestone in element.iter("{*}pb", "{*}milestone", "{*}fw"):
            self.note_milestone(milestone)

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
