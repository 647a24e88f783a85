"""Texts as the tokens that a network reads."""

from functools import cache
from pathlib import Path

from tokenizers import Tokenizer

from align.encoders.protocol import Span

CHARACTERS_A_TOKEN = 16
"""More than running text has, so that what lies beyond a window need not be tokenised."""


@cache
def tokenizer_of(folder: Path) -> Tokenizer:
    """One for each converted model, which its transformer and its static vectors share."""
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # A `<s>` in a user's text is text.
    return tokenizer


def window(tokenizer: Tokenizer, text: str, span: Span | None, limit: int) -> tuple[list[int], list[int]]:
    """The ids of at most `limit` tokens around the span, or from the start; and where the span is among them."""
    start, end = span or (0, 0)
    reach = limit * CHARACTERS_A_TOKEN
    skipped = max(0, start - reach)
    encoding = tokenizer.encode(text[skipped : start + reach].rstrip())
    ids, offsets = encoding.ids, encoding.offsets
    body = [place for place, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
    word = {place for place in body if offsets[place][0] < end - skipped and offsets[place][1] > start - skipped}
    room = limit - (len(ids) - len(body))
    middle = (min(word) + max(word)) // 2 - body[0] if word else 0
    first = max(0, min(middle - room // 2, len(body) - room))
    cut = {*body[:first], *body[first + room :]}
    kept = [place for place in range(len(ids)) if place not in cut]
    places = [number for number, place in enumerate(kept) if place in word]
    return [ids[place] for place in kept], places or list(range(len(kept)))
