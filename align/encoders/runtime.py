"""The way to a sentence model. Once the model is converted, it needs neither torch nor the network."""

from functools import lru_cache

from align.encoders.ensemble import Ensemble
from align.encoders.models import Converted, converted, member_names
from align.encoders.protocol import DEFAULT_MODEL, SpanEncoder
from align.encoders.transformer import TransformerEncoder


def load_encoder(model: str = DEFAULT_MODEL, max_tokens: int = 128, threads: int = 1) -> SpanEncoder:
    """The encoder of a hub name or a folder; `A+B` is an ensemble of two. `threads` does not bear on the vectors.

    The first call for a model converts it. Later ones are cheap, and so is asking for the `identity`.
    """
    members = [_shared(converted(name), max_tokens, threads) for name in member_names(model)]
    return members[0] if len(members) == 1 else Ensemble(members)


@lru_cache(maxsize=8)
def _shared(model: Converted, max_tokens: int, threads: int) -> TransformerEncoder:
    """A worker asks once a batch, and should load the network once."""
    return TransformerEncoder(model, max_tokens, threads)
