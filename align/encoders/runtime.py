"""Loads a sentence model or an ensemble. Once a model is converted, it needs neither torch nor the network."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from align.encoders.models import converted, member_names
from align.encoders.protocol import DEFAULT_MODEL, Span, SpanEncoder, Vectors, l2_normalise
from align.encoders.transformer import TransformerEncoder

# A worker asks once a batch, and should load the network once.
_cached_encoder = lru_cache(maxsize=8)(TransformerEncoder)


def load_encoder(model: str = DEFAULT_MODEL, max_tokens: int = 128, threads: int = 1) -> SpanEncoder:
    """Load the encoder of a hub name or a folder; `A+B` is an ensemble. `threads` does not bear on the vectors.

    The first call for a model converts it. Later ones are cheap, and so is asking for the `identity`.
    """
    members = [_cached_encoder(converted(name, "transformer"), max_tokens, threads) for name in member_names(model)]
    return members[0] if len(members) == 1 else Ensemble(members)


class Ensemble:
    """Concatenates its members' vectors, so that a cosine is the mean of theirs."""

    def __init__(self, members: Sequence[SpanEncoder]) -> None:
        self._members = members
        self.identity = " + ".join(member.identity for member in members)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return l2_normalise(np.hstack([member.encode(texts) for member in self._members]))

    def encode_spans(self, texts: Sequence[str], spans: Sequence[Span]) -> tuple[Vectors, Vectors]:
        sentences, words = zip(*(member.encode_spans(texts, spans) for member in self._members), strict=True)
        return l2_normalise(np.hstack(sentences)), l2_normalise(np.hstack(words))
