"""The method and the models of a build."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast, get_args

from align.encoders.models import converted, member_names
from align.encoders.protocol import DEFAULT_MODEL, Encoder
from align.encoders.runtime import load_encoder
from align.encoders.static import load_static
from align.kinds.model import load_kind_model
from align.links.model import Linker, load_linker
from ingest.errors import InputError
from ingest.storage.cache import files_digest

log = logging.getLogger(__name__)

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
        fitted = load_linker(linker)
        load_kind_model(kinds)
        model = _absolute_if_folder(model or (fitted.model if name == "auto" else DEFAULT_MODEL))
        if name == "auto" and has_wikipedia and not fitted.is_fitted_to(model, revision_of(model)):
            _report_other_model(model, fitted, linker)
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


def _absolute_if_folder(model: str) -> str:
    """Name a model's folder so that it is found from anywhere."""
    return str(Path(model).resolve()) if Path(model).is_dir() else model


def revision_of(model: str) -> str:
    """Digest the files of the model whose static vectors the linker uses."""
    return converted(member_names(model)[0]).manifest.revision


def _report_other_model(model: str, fitted: Linker, file: Path | None) -> None:
    """Refuse a user's linker. The bundled one only warns, since any `--model` has always been allowed with it."""
    other = "an earlier state of that folder" if model == fitted.model else fitted.model
    cure = f"fit one with `kg train linker --model {model}`"
    if file and fitted.model_revision:
        raise InputError.at(file, f"this linker was fitted to {other}, and not to {model}; {cure}")
    log.warning("The linker was fitted to %s, so with %s its confidences are not calibrated; %s.", other, model, cure)


def _digest(file: Path | None) -> str:
    return files_digest([file]) if file else ""
