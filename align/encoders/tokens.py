"""Turns texts into the tokens that a network reads."""

from functools import cache
from pathlib import Path

from tokenizers import Tokenizer

from align.encoders.protocol import Span

CHARACTERS_A_TOKEN = 16
"""This is more than running text has, so that what lies beyond a window need not be tokenised."""


@cache
def tokenizer_of(folder: Path) -> Tokenizer:
    """Load a converted model's tokenizer, which its transformer and its static vectors share."""
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.encode_special_tokens = True  # A `<s>` in a user's text is text.
    return tokenizer


def window(tokenizer: Tokenizer, text: str, span: Span | None, limit: int) -> tuple[list[int], list[int]]:
    """Return the ids of at most `limit` tokens around the span or from the start, and the span's positions in them."""
    start, end = span or (0, 0)
    reach = limit * CHARACTERS_A_TOKEN
    skipped = max(0, start - reach)
    encoding = tokenizer.encode(text[skipped : start + reach].rstrip())
    ids, offsets = encoding.ids, encoding.offsets
    body = [index for index, sequence in enumerate(encoding.sequence_ids) if sequence is not None]
    word = {index for index in body if offsets[index][0] < end - skipped and offsets[index][1] > start - skipped}
    budget = limit - (len(ids) - len(body))
    middle = (min(word) + max(word)) // 2 - body[0] if word else 0
    first = max(0, min(middle - budget // 2, len(body) - budget))
    cut = {*body[:first], *body[first + budget :]}
    kept = [index for index in range(len(ids)) if index not in cut]
    positions = [position for position, index in enumerate(kept) if index in word]
    return [ids[index] for index in kept], positions or list(range(len(kept)))
