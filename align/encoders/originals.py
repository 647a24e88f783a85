"""Models as their makers publish them: on the hub, or in a folder."""

from pathlib import Path

from ingest.errors import InputError

SETTINGS = ["*.json", "*.txt", "*.model"]
OTHER_RUNTIMES = ["onnx/*", "openvino/*"]


def fetch(model: str) -> Path:
    """The folder with the model's files, downloaded unless it is at hand."""
    if model and Path(model).is_dir():
        return Path(model)
    from huggingface_hub import snapshot_download

    try:
        # Most models are published in several formats, of which one is enough.
        for weights in ("*.safetensors", "*pytorch_model.bin"):
            patterns = [*SETTINGS, weights]
            folder = Path(snapshot_download(model, allow_patterns=patterns, ignore_patterns=OTHER_RUNTIMES))
            if any(folder.glob(weights)):
                return folder
        cause = "it has no weights"
    except Exception as error:  # The hub's client raises those of its HTTP library besides its own.
        cause = type(error).__name__
    raise InputError(
        f"the model {model} is no folder, and could not be fetched from Hugging Face ({cause}). Check the name and "
        f"the network, or run `hf download {model} --local-dir DIR` on a machine that is online, copy DIR here "
        "and pass --model DIR"
    )
