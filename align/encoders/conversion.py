"""From a sentence-transformers model to the files that the fast runtime reads. Runs as a process of its own."""

import hashlib
import sys
from pathlib import Path

import msgspec

from align.encoders.models import MANIFEST, REFUSED, Manifest, model_files
from align.encoders.originals import fetch
from ingest.errors import InputError


def convert(original: Path, folder: Path) -> None:
    from sentence_transformers import SentenceTransformer

    from align.encoders import export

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
        convert(fetch(sys.argv[1]), Path(sys.argv[2]))
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(REFUSED)
