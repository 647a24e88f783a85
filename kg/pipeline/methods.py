"""The method and the models of a build."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast, get_args

from align.encoders.protocol import DEFAULT_MODEL, Encoder
from align.encoders.runtime import load_encoder
from align.encoders.static import load_static
from align.kinds.model import load_kind_model
from align.links.model import load_linker
from ingest.errors import InputError
from ingest.storage.cache import files_digest

MethodName = Literal["auto", "lesk", "sbert", "tsdae"]

PAPER_TOKENS = 128


@dataclass(frozen=True, slots=True)
class Method:
    name: MethodName
    model: str
    linker: Path | None
    kinds: Path | None
    model_version: str
    linker_version: str
    kinds_version: str
    """The versions keep a changed model from finding the old one's results in the cache."""

    @classmethod
    def choose(
        cls,
        name: str = "auto",
        model: str | None = None,
        linker: Path | None = None,
        kinds: Path | None = None,
        has_wikipedia: bool = True,
    ) -> "Method":
        """Open the models now, so that a missing or damaged one stops the build before any work is done."""
        if name not in get_args(MethodName):
            raise InputError(f"there is no method {name!r}; choose from {', '.join(get_args(MethodName))}")
        if name == "tsdae" and not model:
            raise InputError("--method tsdae needs --model DIR; `kg train tsdae` makes one")
        if linker and name != "auto":
            raise InputError("--linker goes with --method auto")
        load_linker(linker)
        load_kind_model(kinds)
        model = str(Path(model).resolve()) if model and Path(model).is_dir() else model or DEFAULT_MODEL
        versions = _model_version(name, model, has_wikipedia), _digest(linker), _digest(kinds)
        return cls(cast(MethodName, name), model, linker and linker.resolve(), kinds and kinds.resolve(), *versions)


def paper_encoder(method: MethodName, model: str) -> Encoder | None:
    """Load the paper's encoder, which reads every text through the whole network. Lesk has none."""
    return None if method == "lesk" else load_encoder(model, PAPER_TOKENS)


def _model_version(method: str, model: str, has_wikipedia: bool) -> str:
    """Open the tier of the model that the method runs, so that no other is converted."""
    if method in ("sbert", "tsdae"):
        return load_encoder(model).identity
    return load_static(model).identity if method == "auto" and has_wikipedia else ""


def _digest(file: Path | None) -> str:
    return files_digest([file]) if file else ""
