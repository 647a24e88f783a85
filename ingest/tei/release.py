"""The manifest's `[release]`, which says how the graph is cited and what others may do with it."""

import re
from typing import Annotated

import msgspec

Line = Annotated[str, msgspec.Meta(min_length=1)]

_WEB_ADDRESS = re.compile(r"https?://[\w.-]+(?:[/?#](?:[\w.~:/?@!$&'()*+,;=-]|%[0-9a-fA-F]{2})*(?:#[\w.-]*)?)?")
EXAMPLE_LICENCE = "https://creativecommons.org/licenses/by/4.0/"


class Release(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: Line | None = None
    creators: Annotated[tuple[Line, ...], msgspec.Meta(max_length=1000)] = ()
    license: Line | None = None
    version: Line | None = None

    @property
    def citation(self) -> str:
        """Word a reference. It keeps the creators' order, which triples do not."""
        parts = ("; ".join(self.creators), self.title, self.version and f"Version {self.version}")
        return " ".join(part if part.endswith((".", "?", "!")) else f"{part}." for part in parts if part)

    @property
    def fault(self) -> str | None:
        if self.license and not _WEB_ADDRESS.fullmatch(self.license):
            return f"the license {self.license!r} is no IRI; write its address, such as {EXAMPLE_LICENCE}"
        if repeated := [name for name in self.creators if self.creators.count(name) > 1]:
            return f"creators names {repeated[0]!r} twice"
        for text in (self.title, self.version, *self.creators):
            if text and (text.isspace() or re.search(r"[\x00-\x1f\x7f]", text)):
                return f"{text!r} is not one line of text"
        return None
