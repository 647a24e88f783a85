"""Implements TSDAE (Wang, Reimers and Gurevych, 2021): a decoder restores a sentence from its noisy form's vector."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.losses import DenoisingAutoEncoderLoss
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
from sentence_transformers.util import batch_to_device

from align.encoders.training_sentences import delete_words
from ingest.errors import InputError

LEARNING_RATE = 3e-5
MAX_TOKENS = 128
STATE_FILE = ".training.safetensors"
"""The file is hidden, since it is no part of the model."""


class AutoEncoder:
    """Holds an encoder, a decoder that shares its weights, and their optimiser, on a GPU where there is one."""

    def __init__(self, base: Path) -> None:
        torch.manual_seed(0)
        transformer = Transformer(str(base), max_seq_length=MAX_TOKENS)
        pooling = Pooling(transformer.get_embedding_dimension(), "cls")
        self.encoder = SentenceTransformer(modules=[transformer, pooling])
        self.loss = DenoisingAutoEncoderLoss(self.encoder, tie_encoder_decoder=True)
        self.loss.to(self.encoder.device, torch.float32).train()
        self._weights = dict(self.loss.named_parameters())
        self._optimiser = torch.optim.AdamW(self._weights.values(), LEARNING_RATE, weight_decay=0, fused=True)

    def train_step(self, sentences: Sequence[str], seed: int, bfloat16: bool = False) -> float:
        """Take one step and return its loss. The seed decides noise and dropout, so resuming changes nothing."""
        torch.manual_seed(seed)
        rng = random.Random(seed)
        noisy = [delete_words(sentence, rng) for sentence in sentences]
        inputs = [self.encoder.preprocess(texts) for texts in (noisy, list(sentences))]
        device = self.encoder.device
        with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
            loss = self.loss([batch_to_device(features, device) for features in inputs], None)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights.values(), max_norm=1.0)
        self._optimiser.step()
        self._optimiser.zero_grad()
        return float(loss.detach())

    def save(self, folder: Path) -> None:
        self.encoder.save(str(folder), create_model_card=False)
        tensors = {f"weight/{name}": weight.detach() for name, weight in self._weights.items()}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": value for name, value in state.items()}
        save_file(tensors, folder / STATE_FILE)

    def restore(self, folder: Path) -> None:
        file = folder / STATE_FILE
        try:
            tensors = load_file(file)
        except (SafetensorError, FileNotFoundError) as error:
            raise InputError.at(file, "is missing or damaged, so training cannot go on here") from error
        for name, weight in self._weights.items():
            weight.data.copy_(tensors.pop(f"weight/{name}"))
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in tensors.items():
            number, name = key.split("/")
            # A copy, since the loaded tensor may be mapped from a file that the next checkpoint deletes.
            state.setdefault(int(number), {})[name] = value.clone()
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": state})
