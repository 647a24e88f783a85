"""Ties a decision to some words inside a text, by the words and their surroundings (a text quote selector)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein, Opcodes

Span = tuple[int, int]

CONTEXT = 40
"""So many characters are kept on either side of the words."""
MAX_CONTEXT = 320
MAX_WORDS = 1000
TELLING_WORDS = 30
"""Words of this length that stand only once in a text need no surroundings."""
LEAST_LIKENESS, LEAST_LIKENESS_OF_WORDS, LEAST_LIKENESS_OF_ONE_SIDE = 80, 65, 95
MARGIN = 3
"""Likenesses are percentages. Two that are closer than this tell nothing apart."""
_MARKED = re.compile(r"(.*?)\[\[(.+)\]\](.*)", re.DOTALL)
_PLAIN = str.maketrans('\n\t"[]İ', "  ”()I")
"""What a cell cannot hold, or lower case would lengthen, is replaced in quotes and texts alike. Offsets stay."""


class Quote(NamedTuple):
    before: str
    words: str
    after: str

    @classmethod
    def parse(cls, cell: str) -> "Quote | None":
        """Read `before [[words]] after`, or words alone."""
        cell = " ".join(cell.split())
        marked = _MARKED.fullmatch(cell)
        before, words, after = (part.translate(_PLAIN) for part in (marked.groups() if marked else ("", cell, "")))
        return cls(before, words.strip(), after) if words.strip() else None

    @classmethod
    def of(cls, text: str, start: int, end: int, context: int = CONTEXT) -> "Quote":
        before, after = text[max(0, start - context) : start].lstrip(), text[end : end + context].rstrip()
        return cls(*(part.translate(_PLAIN) for part in (before, text[start:end], after)))

    @property
    def cell(self) -> str:
        return f"{self.before}[[{self.words}]]{self.after}" if self.before or self.after else self.words


def take_quote(text: str, start: int, end: int) -> Quote:
    """Quote some words with as much of their surroundings as tells them from the same words elsewhere."""
    context = CONTEXT
    while len(occurrences(quote := Quote.of(text, start, end, context), text)) > 1 and context < MAX_CONTEXT:
        context *= 2
    return quote


def occurrences(quote: Quote, text: str) -> list[Span]:
    """List where the very words stand between their surroundings or, lacking those, whole.

    Case counts unless nothing fits so.
    """
    text = text.translate(_PLAIN)
    before = re.escape(quote.before) or r"(?<!\w(?=\w))"
    after = re.escape(quote.after) or r"(?!(?<=\w)\w)"
    in_context = f"(?={before}({re.escape(quote.words)}){after})"
    spans = [found.span(1) for found in re.finditer(in_context, text)]
    return spans or [found.span(1) for found in re.finditer(in_context, text, re.IGNORECASE)]


def find_quote(quote: Quote, text: str) -> Span | None:
    """Find the one place that has the words today, although they or their surroundings may have been mended."""
    if unchanged := occurrences(quote, text):
        return unchanged[0] if len(unchanged) == 1 else None
    exact = occurrences(Quote("", quote.words, ""), text)
    if len("".join(quote)) < TELLING_WORDS:
        return exact[0] if len(exact) == 1 else None
    quote, text = Quote(*map(str.lower, quote)), text.translate(_PLAIN).lower()
    if len(exact) == 1 and (len(quote.words) >= TELLING_WORDS or _one_side_fits(quote, text, exact[0])):
        return exact[0]
    similar = (span for span in _similar_spans(quote, text) if not any(overlap(span, other) for other in exact))
    likeness = {span: _likeness(quote, text, span) for span in (*exact, *similar)}
    best = max(likeness.values(), default=0)
    nearest = [span for span in likeness if likeness[span] > best - MARGIN]
    return nearest[0] if len(nearest) == 1 and best >= LEAST_LIKENESS else None


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _one_side_fits(quote: Quote, text: str, span: Span) -> bool:
    here = Quote.of(text, *span)
    sides = (quote.before, here.before), (quote.after, here.after)
    return any(len(old) >= TELLING_WORDS and fuzz.ratio(old, new) >= LEAST_LIKENESS_OF_ONE_SIDE for old, new in sides)


def _likeness(quote: Quote, text: str, span: Span) -> float:
    """Compare by the normalised Indel distance. Surroundings that a split has cut off do not count."""
    start, end = span
    if fuzz.ratio(quote.words, text[start:end]) < LEAST_LIKENESS_OF_WORDS:
        return 0
    before, after = quote.before[max(0, len(quote.before) - start) :], quote.after[: len(text) - end]
    return fuzz.ratio(f"{before}{quote.words}{after}", text[start - len(before) : end + len(after)])


def _similar_spans(quote: Quote, text: str) -> Iterator[Span]:
    """Yield the two stretches that are most like the quote, each narrowed to what stands for its words."""
    whole, remaining = "".join(quote), text
    for _ in range(2):
        found = fuzz.partial_ratio_alignment(whole, remaining, score_cutoff=LEAST_LIKENESS - MARGIN)
        if not found:
            return
        edits = Levenshtein.opcodes(whole, text[found.dest_start : found.dest_end])
        first = _aligned(len(quote.before), edits)
        last = _aligned(len(quote.before) + len(quote.words) - 1, edits)
        start, end = _whole_words(text, found.dest_start + first, min(found.dest_start + last + 1, len(text)))
        if start < end:
            yield start, end
        remaining = f"{remaining[: found.dest_start]}{chr(0) * len(whole)}{remaining[found.dest_start + len(whole) :]}"


def _aligned(place: int, edits: Opcodes) -> int:
    """Tell where a character of the first of two aligned texts stands in the second."""
    edit = next(edit for edit in edits if edit.src_start <= place < edit.src_end)
    return min(edit.dest_start + place - edit.src_start, edit.dest_end)


def _whole_words(text: str, start: int, end: int) -> Span:
    while start < end and text[start] == " ":
        start += 1
    while start < end and text[end - 1] == " ":
        end -= 1
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    return start, end
