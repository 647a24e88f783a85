"""What the register holds."""

import msgspec

from ingest.records import DivisionKey
from ingest.storage.cache import text_digest

OPENING_CHARACTERS = 120


class NamedText(msgspec.Struct, array_like=True, gc=False):
    """A division of this build or of an earlier one, with the things that it belongs to."""

    key: DivisionKey
    headword: str
    opening: str
    concept: str
    sense: str
    word: str
    """A scrap may have no sense and no word. If it once had them, its division stands in."""
    stems: tuple[str, ...] = ()
    """Each has named its concept after `concept/`, and its sense after `sense/`. No other text may have it."""
    former: tuple[str, ...] = ()
    """Its word and its concept once had these names, taken from a spelling, a page or an item."""


class Register(msgspec.Struct):
    base: str = ""
    former_bases: tuple[str, ...] = ()
    texts: list[NamedText] = []
    usages: dict[str, list[str]] = {}
    """A sense that usages alone founded has no text, and is known by the digests of its quotations."""
    retired: dict[str, str] = {}
    """These names lead nowhere while their texts are left out. Each has the words that say what it stood for."""


def usage_digest(word: str, quotation: str) -> str:
    return text_digest(ascii((word, quotation)))
