"""What is known at a point in a file: where it is in the book, and what its header has defined."""

from dataclasses import dataclass, field

from ingest.tei.document import Element
from ingest.tei.text import tidy
from ingest.tei.vocabulary import WORDS, XML_ID, look_in, name_of, plain, type_of

EMPHASES = ("b", "strong", "i", "em", "emph", "sc")
"""Elements whose name is their look."""


@dataclass(slots=True)
class FileContext:
    volume: str | None = None
    page: str | None = None
    renditions: dict[str, str] = field(default_factory=dict)
    glyphs: dict[str, str] = field(default_factory=dict)

    def learn(self, header: Element) -> None:
        for rendition in header.iter("{*}rendition"):
            name = rendition.get(XML_ID, "")
            self.renditions[name] = plain(rendition) or name
        for glyph in header.iter("{*}char", "{*}glyph"):
            if (mapping := glyph.find("{*}mapping")) is not None:
                self.glyphs[glyph.get(XML_ID, "")] = plain(mapping)
        volumes = {
            scope.get("n") or plain(scope)
            for scope in header.iterfind(".//{*}sourceDesc//{*}biblScope")
            if (scope.get("unit") or type_of(scope)) in WORDS["volume_types"]
        }
        if len(volumes) == 1:
            self.volume = volumes.pop() or self.volume

    def turn(self, element: Element) -> None:
        """Take note of an element if it begins a page or a volume."""
        name = name_of(element.tag)
        unit = element.get("unit", "").lower() if name == "milestone" else name
        if unit in ("pb", "page"):
            volume, _, page = tidy(element.get("n", "")).rpartition(":")
            self.volume, self.page = self.volume or volume or None, page or None
        elif unit in WORDS["volume_types"]:
            self.volume = tidy(element.get("n", "")) or self.volume
        elif unit == "fw" and not self.page and type_of(element) in ("pagenum", "pageno", "page"):
            self.page = plain(element) or None

    def pass_over(self, element: Element) -> None:
        """Turn the pages in an element whose text is not read."""
        for turn in element.iter("{*}pb", "{*}milestone", "{*}fw"):
            self.turn(turn)

    def look_of(self, element: Element) -> str:
        name = name_of(element.tag)
        description = name if name in EMPHASES else ""
        attributes = element.items()
        for key, value in attributes:
            if key == "rendition":
                value = " ".join(self.renditions.get(pointer.lstrip("#"), pointer) for pointer in value.split())
            if key in ("rend", "rendition", "style"):
                description += " " + value
        # A bare `hi` is a change of type, which is nearly always to italics.
        return look_in(description) if description else "italic" if name == "hi" else ""
