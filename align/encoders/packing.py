"""Turns texts into packed numbers word by word, working each distinct word out once.

The numbers are bytes, which are the quickest to join into an array.
"""

from collections.abc import Callable

from ingest.memo import Memo

_SEPARATORS = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) != "_")
_TO_BLANKS = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))


class WordPacker:
    """Splits a text at ASCII's blanks and punctuation, and joins what `pack` makes of the pieces.

    A piece may still hold other punctuation, such as a dash.
    """

    def __init__(self, pack: Callable[[str], bytes], keeps_case: bool = False) -> None:
        self._packed = Memo[bytes, bytes](lambda piece: pack(piece.decode())).__getitem__
        self._table = _TO_BLANKS if keeps_case else _TO_BLANKS.lower()

    def __call__(self, text: str) -> bytes:
        pieces = text.encode(errors="replace").translate(self._table).split()
        return b"".join(map(self._packed, pieces))
