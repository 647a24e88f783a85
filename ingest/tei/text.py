"""Pieces of character data joined into running text: blanks, paragraphs and words broken at the end of a line."""

import re
import unicodedata

from ingest.tei.lexicons import is_hyphenated_compound
from ingest.tei.vocabulary import WORDS

NOTHING, LAYOUT, BLANK, LINE, JOINED, PARAGRAPH = range(6)
"""These gaps may stand between two pieces, and the strongest counts. `LAYOUT` is white space that print may lack."""

_FIRST_ACCENT = "\N{COMBINING GRAVE ACCENT}"
_HYPHENS = "-‐⸗"
_SOFT_HYPHEN = "\N{SOFT HYPHEN}"
_BROKEN_WORD = re.compile(rf"[¬{_SOFT_HYPHEN}](?<=\w.) ?(?=\w)|{_SOFT_HYPHEN}")
_LETTERS = re.compile(r"\w+")
_LONGEST_HALF = 20
_CONTROL = re.compile("[\x80-\x9f]")
_CONJUNCTION = re.compile(rf"(?:{'|'.join(WORDS['conjunctions'])})\b")
_CLOSING = re.compile(r"[.,](?!\d|\.| \.)|[)\]]")
_CLOSING_AFTER_LAYOUT = re.compile(r"""[;:!?]|[»«“”‘’"'](?:s?\W|s?$)""")
_OPENING_BEFORE_LAYOUT = re.compile(r"""(?:[\s(][»«“‘"']|^[„‚»«“‘]|[„‚])$""")
_MAY_CLOSE = frozenset(""".,)];:!?»«“”‘’"'""")
_MAY_OPEN = frozenset("""([„‚»«“‘"'""")


def tidy(characters: str) -> str:
    """Normalise one piece of text: no white space at its ends, single blanks, and NFC."""
    words = characters.strip()
    if words.isascii():
        return " ".join(words.split()) if "  " in words or not words.isprintable() else words
    if "  " in words or not words.isprintable():
        words = " ".join(_CONTROL.sub(_as_windows_1252, words).split())
    if "¬" in words or _SOFT_HYPHEN in words:
        words = " ".join(_BROKEN_WORD.sub("", words).split())
    return unicodedata.normalize("NFC", words)


def _as_windows_1252(control: re.Match[str]) -> str:
    """Restore a dagger or dash that became a control code when Windows-1252 was read as Latin-1."""
    return control[0].encode("latin-1").decode("cp1252", "ignore")


class RunningText:
    """Joins pieces into a text. It never ends in white space: a gap waits until it is known what follows."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.gap = NOTHING
        self.has_loose_accent = False

    def add_gap(self, gap: int) -> None:
        self.gap = max(self.gap, gap)

    def write(self, characters: str) -> None:
        if characters.isspace():
            self.add_gap(LAYOUT if "\n" in characters else BLANK)
            return
        if _SOFT_HYPHEN in characters and characters.rstrip().endswith(_SOFT_HYPHEN):
            self.write(characters.rstrip().rstrip(_SOFT_HYPHEN))
            self.add_gap(JOINED)
            return
        if not (words := tidy(characters)):
            return
        if self.pieces:
            if self.gap < BLANK and characters[0].isspace():
                self.gap = LAYOUT if characters[0] == "\n" else BLANK
            self.has_loose_accent |= words[0] >= _FIRST_ACCENT and unicodedata.combining(words[0]) > 0
            words = self._with_separator(words)
        self.pieces.append(words)
        self.length += len(words)
        self.gap = NOTHING
        if characters[-1].isspace():
            self.gap = LAYOUT if characters.rstrip(" \t")[-1] == "\n" else BLANK

    def _with_separator(self, words: str) -> str:
        """Put before the words what parts them from the text so far, or mend a word that a line break has split."""
        gap, before = self.gap, self.pieces[-1]
        last = before[-1]
        if last == "¬" and gap != PARAGRAPH and (gap >= LINE or before[-2:-1].isalpha()):
            self._drop_hyphen()
            return words
        if gap == NOTHING:
            # Converters drop the blank between two elements, but no word follows a comma without one.
            return " " + words if last in ",;" and words[0].isalpha() and before[-2:-1].isalpha() else words
        if gap == PARAGRAPH:
            return "\n" + words
        if gap >= LINE and last in _HYPHENS and self._before_last().isalnum():
            if gap == LINE and _CONJUNCTION.match(words):
                return " " + words
            goes_on = words[0].islower() or (before[-3:].isupper() and words[:2].isupper())
            if goes_on and not self._is_compound(words):
                self._drop_hyphen()
            return words
        if gap == JOINED or ((words[0] in _MAY_CLOSE or last in _MAY_OPEN) and self._is_set_close(before, words)):
            return words
        return " " + words

    def _is_set_close(self, before: str, words: str) -> bool:
        """Tell whether punctuation on one side of a gap shows that print has no blank there."""
        if before[-1] in "([" or _CLOSING.match(words):
            return True
        is_quote_or_stop = _CLOSING_AFTER_LAYOUT.match(words) or _OPENING_BEFORE_LAYOUT.search(before[-2:])
        return self.gap == LAYOUT and bool(is_quote_or_stop)

    def _is_compound(self, words: str) -> bool:
        """Tell whether the hyphen at the end of the text is one that the word has in the middle of a line too."""
        left = _LETTERS.findall("".join(self.pieces[-2:])[-_LONGEST_HALF:-1])[-1:]
        right = _LETTERS.match(words)
        return bool(left and right and is_hyphenated_compound(left[0], right[0]))

    def _before_last(self) -> str:
        return "".join(self.pieces[-2:])[-2:-1]

    def _drop_hyphen(self) -> None:
        self.length -= 1
        if rest := self.pieces.pop()[:-1]:
            self.pieces.append(rest)
