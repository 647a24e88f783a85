"""The method and the models of a build."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast, get_args

from align.encoders.protocol import DEFAULT_MODEL, Encoder
from align.encoders.runtime import load_encoder
from align.kinds.model import load_model
from align.links.model import load_linker
from ingest.errors import InputError

Name = Literal["auto", "lesk", "sbert", "tsdae"]

PAPER_TOKENS = 128


@dataclass(frozen=True, slots=True)
class Method:
    name: Name
    model: str
    linker: Path | None
    kinds: Path | None
    revisions: tuple[str, ...]
    """Of the models, so that a changed one finds nothing of the old one in the cache."""

    @classmethod
    def choose(
        cls,
        name: str = "auto",
        model: str | None = None,
        linker: Path | None = None,
        kinds: Path | None = None,
        has_wikipedia: bool = True,
    ) -> "Method":
        """Opens the models now, so that a missing or damaged one stops the build before any work is done."""
        if name not in get_args(Name):
            raise InputError(f"there is no method {name!r}; choose from {', '.join(get_args(Name))}")
        if name == "tsdae" and not model:
            raise InputError("--method tsdae needs --model DIR; `kg train tsdae` makes one")
        if linker and name != "auto":
            raise InputError("--linker goes with --method auto")
        load_linker(linker)
        load_model(kinds)
        model = str(Path(model).resolve()) if model and Path(model).is_dir() else model or DEFAULT_MODEL
        revisions = [hashlib.sha256(file.read_bytes()).hexdigest() for file in (linker, kinds) if file]
        if name in ("sbert", "tsdae") or (name == "auto" and has_wikipedia):
            revisions.append(load_encoder(model).identity)
        return cls(cast(Name, name), model, linker and linker.resolve(), kinds and kinds.resolve(), tuple(revisions))

    def encoder(self) -> Encoder | None:
        """The paper's, which reads every text through the whole network."""
        return None if self.name == "lesk" else load_encoder(self.model, PAPER_TOKENS)
