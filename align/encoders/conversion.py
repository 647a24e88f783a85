"""From a sentence-transformers model to the files that the fast runtime reads. Runs as a process of its own."""

import hashlib
import sys
from pathlib import Path

import msgspec
from sentence_transformers import SentenceTransformer

from align.encoders import export
from align.encoders.models import MANIFEST, Manifest, model_files
from align.encoders.originals import loadable


def convert(original: Path, folder: Path) -> None:
    model = SentenceTransformer(str(original), device="cpu", model_kwargs={"attn_implementation": "eager"})
    model.float().eval()
    export.write_tokenizer(model, folder)
    export.write_embeddings(model, folder)
    export.write_static(model, folder)
    sentence_width, word_width = export.write_networks(model, folder)
    sizes = {file.name: file.stat().st_size for file in sorted(folder.iterdir())}
    manifest = Manifest(revision(original), export.max_tokens(model), sentence_width, word_width, sizes)
    (folder / MANIFEST).write_bytes(msgspec.json.encode(manifest))


def revision(original: Path) -> str:
    digest = hashlib.sha256()
    for file in model_files(original):
        with file.open("rb") as contents:
            digest.update(hashlib.file_digest(contents, "sha256").digest())
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    try:
        with loadable(Path(sys.argv[1])) as source:
            convert(source, Path(sys.argv[2]))
    except Exception as error:  # The caller shows the last line of output, which must be the cause.
        sys.exit(f"{type(error).__name__}: {error}".partition("\n")[0])
