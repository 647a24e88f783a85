"""A torch model as a tokenizer, tables of token vectors and ONNX networks."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

from align.encoders.distillation import distil
from align.encoders.protocol import Vectors
from align.encoders.quantisation import quantise
from align.encoders.tokens import tokenizer_of, window

PROBES = (
    "Stadt am linken Ufer des Flusses, mit 12,400 Einwohnern, einem alten Schlosse und lebhaftem Handel mit Tuch.",
    "Ein griechischer Dichter, geb. um 520 v. Chr.; von seinen Werken sind nur wenige Bruchstücke erhalten.",
    "A small vessel with two masts, chiefly used for carrying goods along the coast.",
    "In law, the act of giving up a claim; also the writing by which this is done.",
    "Genre de plante dont la fleur a cinq pétales, et dont la racine est employée en médecine.",
)
"""On these the int8 network is held against the original."""


class ExportableModel(torch.nn.Module):  # type: ignore[misc]
    """From one text's token embeddings to its vector and its tokens' vectors.

    The table of embeddings is most of a multilingual model. Kept out of the network, it can be memory-mapped,
    so that processes share it and read only the rows that they use.
    """

    def __init__(self, model: SentenceTransformer) -> None:
        super().__init__()
        self.transformer = model[0].auto_model
        self.head = torch.nn.ModuleList(list(model)[1:])

    def forward(self, embeddings: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        tokens = self.transformer(inputs_embeds=embeddings).last_hidden_state
        features = {"token_embeddings": tokens, "attention_mask": torch.ones_like(tokens[:, :, 0], dtype=torch.long)}
        for module in self.head:
            features = module(features)
        return features["sentence_embedding"], tokens


def max_tokens(model: SentenceTransformer) -> int:
    """What the network has positions for. The RoBERTa family keeps two of them for padding."""
    return int(model[0].auto_model.config.max_position_embeddings) - 2


def write_tokenizer(model: SentenceTransformer, folder: Path) -> None:
    tokenizer = Tokenizer.from_str(model.tokenizer.backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


def write_embeddings(model: SentenceTransformer, folder: Path) -> None:
    table = model[0].auto_model.get_input_embeddings().weight.detach()
    np.save(folder / "embeddings.npy", table.half().numpy())


def write_static(model: SentenceTransformer, folder: Path) -> None:
    network = ExportableModel(model).eval()
    table = network.transformer.get_input_embeddings().weight.detach()
    first, *_, last = model.tokenizer("a")["input_ids"]

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def encode_tokens(ids: Sequence[int]) -> Vectors:
        texts = torch.tensor([[first, token, last] for token in ids])
        return np.vstack([network(table[batch])[0].numpy() for batch in texts.split(250)])

    np.save(folder / "static.npy", distil(table.numpy(), encode_tokens))


def write_networks(model: SentenceTransformer, folder: Path) -> tuple[int, int]:
    """One in float32 for a GPU and one in int8. Returns the widths of a sentence's vector and of a word's."""
    network = ExportableModel(model).eval()
    ids = [window(tokenizer_of(folder), probe, None, model.max_seq_length)[0] for probe in PROBES]
    probes = [network.transformer.get_input_embeddings()(torch.tensor([probe])).detach() for probe in ids]
    with torch.no_grad():
        sentence, tokens = network(probes[0])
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
    truth = model.encode(list(PROBES), normalize_embeddings=True)
    quantise(folder / "float32.onnx", folder / "int8.onnx", [probe.numpy() for probe in probes], truth)
    return sentence.shape[-1], tokens.shape[-1]
