"""Finds models as their makers publish them: on the Hugging Face hub, or in a folder."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ingest.errors import InputError
from ingest.storage.generations import FolderFormat

TRAINED_MODEL = FolderFormat("model", 1)
"""`kg train tsdae` writes such a folder. Its current generation is an ordinary sentence-transformers model."""

CONFIG_FILES = ["*.json", "*.txt", "*.model"]
HUB_NAME = re.compile(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
OTHER_RUNTIMES = ["onnx/*", "openvino/*"]


def local_folder(model: str) -> Path | None:
    """Return the folder with the model's files, or None if the model is meant to be on the hub."""
    folder = Path(model).expanduser()
    if TRAINED_MODEL.stamp(folder).is_file():
        return TRAINED_MODEL.current(folder)
    if model and folder.is_dir():
        if not any((folder / file).is_file() for file in ("config.json", "modules.json")):
            raise InputError.at(model, "is not a model folder: it has neither config.json nor modules.json")
        return folder
    if folder.is_file() or not HUB_NAME.fullmatch(model):
        raise InputError(f"the model {model!r} is neither a folder nor a hub name such as deepset/gbert-base")
    return None


def fetch(model: str, commit: str | None = None) -> Path:
    """Return the folder with the model's files, and download them unless they are at hand."""
    if folder := local_folder(model):
        return folder
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if not sys.stderr.isatty():
        disable_progress_bars()
    try:
        # Most models are published in several formats, of which one is enough.
        for weights in ("*.safetensors", "*pytorch_model.bin"):
            patterns = [*CONFIG_FILES, weights]
            found = snapshot_download(model, revision=commit, allow_patterns=patterns, ignore_patterns=OTHER_RUNTIMES)
            if any((folder := Path(found)).glob(weights)):
                return folder
        cause = "it has no weights"
    except Exception as error:  # The hub's client raises those of its HTTP library besides its own.
        cause = type(error).__name__
    raise InputError(
        f"the model {model} is no folder, and could not be fetched from Hugging Face ({cause}). Check the name and "
        f"the network, or run `hf download {model} --local-dir DIR` on a machine that is online, copy DIR here "
        "and pass --model DIR"
    )


@contextmanager
def loadable(folder: Path) -> Iterator[Path]:
    """Yield the folder, or a copy that states the model's type. Old models such as gbert state only their class."""
    file = folder / "config.json"
    config = json.loads(file.read_bytes()) if file.is_file() else {}
    if "model_type" in config or not config.get("architectures"):
        yield folder
        return
    import transformers

    config["model_type"] = getattr(transformers, config["architectures"][0]).config_class.model_type
    with TemporaryDirectory() as scratch:
        hidden = shutil.ignore_patterns(".*")
        copy = shutil.copytree(folder, Path(scratch, "model"), copy_function=shutil.copyfile, ignore=hidden)
        (copy / "config.json").write_text(json.dumps(config), encoding="utf-8")
        yield copy
