"""An article's text under way, with the marks on it and what stood outside its flow."""

import unicodedata
from typing import Any

from ingest.records import Mark
from ingest.tei.context import FileContext
from ingest.tei.document import Element
from ingest.tei.text import RunningText


class Transcript(RunningText):
    def __init__(self, context: FileContext, head: Element | None = None, *, edited: bool = False) -> None:
        """Begin a text that leaves out `head`. If `edited`, it follows the editor in each choice, not the printer."""
        super().__init__()
        self.context, self.head, self.edited = context, head, edited
        self.start_on_this_page()
        self.has_own_page = False
        """The article itself holds the milestone of the page on which it begins."""
        self.marks: list[tuple[Any, int, int, str]] = []
        self.asides: list[Element] = []
        self.signature: str | None = None
        self.addresses: list[str] = []
        self.headword = ""

    def start_on_this_page(self) -> None:
        self.volume, self.page = self.context.pages.volume, self.context.pages.page
        self.is_page_confirmed = self.context.pages.is_confirmed()

    def result(self) -> tuple[str, tuple[Mark, ...]]:
        """Return the text and its marks."""
        written = "".join(self.pieces)
        # An accent may have stood in an element of its own.
        text = unicodedata.normalize("NFC", written) if self.has_loose_accent else written
        if not self.marks:
            return text, ()
        marks = []
        for kind, start, end, value in reversed(self.marks):
            if len(text) != len(written):
                start, end = (len(unicodedata.normalize("NFC", written[:at])) for at in (start, end))
            end = min(end, len(text))
            # A mark was opened before the gap that leads to its first word was written.
            if start < end and text[start] in " \n":
                start += 1
            if start < end or (kind == "reference" and value):
                marks.append(Mark(kind, min(start, end), end, value))
        return text, outer_first(marks)


def outer_first(marks: list[Mark]) -> tuple[Mark, ...]:
    return tuple(sorted(marks, key=lambda mark: (mark.start, -mark.end)))
