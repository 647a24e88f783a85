"""Pieces of character data joined into running text: blanks, paragraphs and words broken at the end of a line."""

import re
import unicodedata

from ingest.tei.vocabulary import WORDS

NOTHING, LAYOUT, BLANK, LINE, JOINED, PARAGRAPH = range(6)
"""What stands between two pieces; the strongest counts. `LAYOUT` is white space that print may not have."""

_FIRST_ACCENT = "\N{COMBINING GRAVE ACCENT}"
_HYPHENS = "-‐⸗"
_SOFT_HYPHEN = "\N{SOFT HYPHEN}"
_BROKEN_WORD = re.compile(rf"[¬{_SOFT_HYPHEN}](?<=\w.) ?(?=\w)|{_SOFT_HYPHEN}")
_CONTROL = re.compile("[\x80-\x9f]")
_CONJUNCTION = re.compile(rf"(?:{'|'.join(WORDS['conjunctions'])})\b")
_CLOSING = re.compile(r"[.,](?!\d|\.| \.)|[)\]]")
_CLOSING_AFTER_LAYOUT = re.compile(r"""[;:!?]|[»«“”‘’"'](?:s?\W|s?$)""")
_OPENING_BEFORE_LAYOUT = re.compile(r"""(?:[\s(][»«“‘"']|^[„‚»«“‘]|[„‚])$""")
_MAY_CLOSE = frozenset(""".,)];:!?»«“”‘’"'""")
_MAY_OPEN = frozenset("""([„‚»«“‘"'""")


def tidy(characters: str) -> str:
    """One piece, without white space at its ends, with single blanks, in NFC."""
    words = characters.strip()
    if words.isascii():
        return " ".join(words.split()) if "\n" in words or "  " in words or "\t" in words or "\r" in words else words
    if "  " in words or not words.isprintable():
        words = " ".join(_CONTROL.sub(_as_in_windows, words).split())
    if "¬" in words or _SOFT_HYPHEN in words:
        words = " ".join(_BROKEN_WORD.sub("", words).split())
    return unicodedata.normalize("NFC", words)


def _as_in_windows(control: re.Match[str]) -> str:
    """Files converted from Windows-1252 as if it were Latin-1 have control codes for their daggers and dashes."""
    return control[0].encode("latin-1").decode("cp1252", "ignore")


class Text:
    """Running text under way. It never ends in white space: a gap waits until it is known what follows."""

    __slots__ = ("gap", "has_loose_accent", "length", "pieces")

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.gap = NOTHING
        self.has_loose_accent = False

    def __str__(self) -> str:
        return "".join(self.pieces)

    def part(self, gap: int) -> None:
        if gap > self.gap:
            self.gap = gap

    def write(self, characters: str) -> None:
        if characters.isspace():
            gap = LAYOUT if "\n" in characters else BLANK
            self.gap = gap if gap > self.gap else self.gap
            return
        if _SOFT_HYPHEN in characters and characters.rstrip().endswith(_SOFT_HYPHEN):
            self.write(characters.rstrip().rstrip(_SOFT_HYPHEN))
            self.part(JOINED)
            return
        if not (words := tidy(characters)):
            return
        if self.pieces:
            if self.gap < BLANK and characters[0].isspace():
                self.gap = LAYOUT if characters[0] == "\n" else BLANK
            self.has_loose_accent |= words[0] >= _FIRST_ACCENT and unicodedata.combining(words[0]) > 0
            words = self._bridge(words)
        self.pieces.append(words)
        self.length += len(words)
        if not characters[-1].isspace():
            self.gap = NOTHING
        else:
            self.gap = LAYOUT if characters.rstrip(" \t")[-1] == "\n" else BLANK

    def _bridge(self, words: str) -> str:
        """The words, with what belongs between them and the text so far."""
        gap, before = self.gap, self.pieces[-1]
        last = before[-1]
        if last == "¬" and gap != PARAGRAPH and (gap >= LINE or before[-2:-1].isalpha()):
            self._take_back()
            return words
        if gap == NOTHING:
            return words
        if gap == PARAGRAPH:
            return "\n" + words
        if gap >= LINE and last in _HYPHENS and "".join(self.pieces[-2:])[-2:-1].isalnum():
            if gap == LINE and _CONJUNCTION.match(words):
                return " " + words
            if words[0].islower() or (before[-3:].isupper() and words[:2].isupper()):
                self._take_back()
            return words
        if gap == JOINED or ((words[0] in _MAY_CLOSE or last in _MAY_OPEN) and self._hugs(before, words)):
            return words
        return " " + words

    def _hugs(self, before: str, words: str) -> bool:
        """Whether punctuation on one side of a gap shows that print has no blank there."""
        if before[-1] in "([" or _CLOSING.match(words):
            return True
        return self.gap == LAYOUT and bool(
            _CLOSING_AFTER_LAYOUT.match(words) or _OPENING_BEFORE_LAYOUT.search(before[-2:])
        )

    def _take_back(self) -> None:
        """Remove the hyphen at the end."""
        self.length -= 1
        if rest := self.pieces.pop()[:-1]:
            self.pieces.append(rest)
