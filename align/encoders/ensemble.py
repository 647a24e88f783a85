"""Several encoders as one."""

from collections.abc import Iterable, Sequence

import numpy as np

from align.encoders.protocol import Span, SpanEncoder, Vectors, unit


class Ensemble:
    """Concatenates its members' vectors, so that a cosine is the mean of theirs."""

    def __init__(self, members: Sequence[SpanEncoder]) -> None:
        self._members = members
        self.identity = " + ".join(member.identity for member in members)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return _joined(member.encode(texts) for member in self._members)

    def encode_spans(self, texts: Sequence[str], spans: Sequence[Span]) -> tuple[Vectors, Vectors]:
        sentences, words = zip(*(member.encode_spans(texts, spans) for member in self._members), strict=True)
        return _joined(sentences), _joined(words)


def _joined(parts: Iterable[Vectors]) -> Vectors:
    return unit(np.hstack(list(parts)))
