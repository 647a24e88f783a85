"""The ways to link and to match that a user can choose from."""

from dataclasses import dataclass
from enum import StrEnum

from align.encoders.protocol import DEFAULT_MODEL, Encoder
from align.encoders.runtime import load_encoder
from ingest.errors import InputError

PAPER_TOKENS = 128


class Name(StrEnum):
    AUTO = "auto"
    LESK = "lesk"
    SBERT = "sbert"
    TSDAE = "tsdae"


@dataclass(frozen=True, slots=True)
class Method:
    name: Name
    model: str | None
    revision: str | None
    """Of the model, so that a changed one finds nothing of the old one in the cache."""

    @classmethod
    def choose(cls, name: str, model: str | None) -> "Method":
        """Converts the model now if need be, so that a missing one stops the build before any work is done."""
        if name not in tuple(Name):
            raise InputError(f"there is no method {name!r}; choose from {', '.join(Name)}")
        if name == Name.LESK:
            if model:
                raise InputError("--method lesk counts words, and takes no --model")
            return cls(Name.LESK, None, None)
        if name == Name.TSDAE and not model:
            raise InputError("--method tsdae needs --model DIR; `kg train tsdae` makes one")
        model = model or DEFAULT_MODEL
        return cls(Name(name), model, load_encoder(model).identity)

    def encoder(self) -> Encoder | None:
        return load_encoder(self.model, PAPER_TOKENS) if self.model else None
