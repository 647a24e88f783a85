"""Converts a sentence-transformers model to static vectors or to ONNX networks, in a process of its own."""

import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

from align.encoders.distillation import distil
from align.encoders.models import MANIFEST, ModelManifest, model_files
from align.encoders.originals import loadable
from align.encoders.protocol import Vectors
from align.encoders.tokens import tokenizer_of, window
from ingest.storage.cache import files_digest

CALIBRATION_TEXTS = (
    "Stadt am linken Ufer des Flusses, mit 12,400 Einwohnern, einem alten Schlosse und lebhaftem Handel mit Tuch.",
    "Ein griechischer Dichter, geb. um 520 v. Chr.; von seinen Werken sind nur wenige Bruchstücke erhalten.",
    "A small vessel with two masts, chiefly used for carrying goods along the coast.",
    "In law, the act of giving up a claim; also the writing by which this is done.",
    "Genre de plante dont la fleur a cinq pétales, et dont la racine est employée en médecine.",
)
"""On these the int8 network is held against the original."""


class ExportableModel(torch.nn.Module):  # type: ignore[misc]
    """Maps one text's token embeddings to its vector and its tokens' vectors.

    The table of embeddings is most of a multilingual model. Kept out of the network, it can be memory-mapped,
    so that processes share it and read only the rows that they use.
    """

    def __init__(self, model: SentenceTransformer) -> None:
        super().__init__()
        self.transformer = model[0].auto_model
        self.head = torch.nn.ModuleList(list(model)[1:])

    @property
    def table(self) -> torch.Tensor:
        return self.transformer.get_input_embeddings().weight.detach()

    def embed(self, ids: Sequence[int]) -> torch.Tensor:
        return self.table[torch.tensor([ids])]

    def forward(self, embeddings: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        tokens = self.transformer(inputs_embeds=embeddings).last_hidden_state
        features = {"token_embeddings": tokens, "attention_mask": torch.ones_like(tokens[:, :, 0], dtype=torch.long)}
        for module in self.head:
            features = module(features)
        return features["sentence_embedding"], tokens


def convert(original: Path, tier: str, folder: Path) -> None:
    torch.set_grad_enabled(False)
    model = SentenceTransformer(str(original), device="cpu", model_kwargs={"attn_implementation": "eager"})
    network = ExportableModel(model.float()).eval()
    _write_tokenizer(model, folder)
    if tier == "static":
        _write_static_vectors(model, network, folder)
    else:
        _write_networks(model, network, folder)
    sentence, tokens = network(network.embed(model.tokenizer("a")["input_ids"]))
    revision = files_digest(model_files(original), length=16)
    # The RoBERTa family keeps two positions for padding.
    max_tokens = network.transformer.config.max_position_embeddings - 2
    sizes = {file.name: file.stat().st_size for file in sorted(folder.iterdir())}
    manifest = ModelManifest(revision, max_tokens, sentence.shape[-1], tokens.shape[-1], sizes)
    (folder / MANIFEST).write_bytes(msgspec.json.encode(manifest))


def _write_tokenizer(model: SentenceTransformer, folder: Path) -> None:
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


def _write_static_vectors(model: SentenceTransformer, network: ExportableModel, folder: Path) -> None:
    table = network.table
    first, *_, last = model.tokenizer("a")["input_ids"]

    def encode_tokens(ids: Sequence[int]) -> Vectors:
        texts = torch.tensor([[first, token, last] for token in ids])
        return np.vstack([network(table[batch])[0].numpy() for batch in texts.split(split_size=250)])

    np.save(folder / "static.npy", distil(table.numpy(), encode_tokens))


def _write_networks(model: SentenceTransformer, network: ExportableModel, folder: Path) -> None:
    """Write the table of embeddings, a network in float32 for a GPU, and one in int8."""
    from align.encoders.quantisation import quantise

    np.save(folder / "embeddings.npy", network.table.half().numpy())
    ids = [window(tokenizer_of(folder), probe, None, model.max_seq_length)[0] for probe in CALIBRATION_TEXTS]
    probes = [network.embed(probe) for probe in ids]
    torch.onnx.export(
        network,
        (probes[0],),
        str(folder / "float32.onnx"),
        input_names=["embeddings"],
        output_names=["sentence", "tokens"],
        dynamic_axes={"embeddings": {1: "length"}, "tokens": {1: "length"}},
        opset_version=17,
        dynamo=False,
    )
    reference = model.encode(list(CALIBRATION_TEXTS), normalize_embeddings=True)
    quantise(folder / "float32.onnx", folder / "int8.onnx", [probe.numpy() for probe in probes], reference)


if __name__ == "__main__":
    try:
        with loadable(Path(sys.argv[1])) as source:
            convert(source, sys.argv[2], Path(sys.argv[3]))
    except Exception as error:  # The caller shows the last line of output, which must be the cause.
        sys.exit(f"{type(error).__name__}: {error}".partition("\n")[0])
