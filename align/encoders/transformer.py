"""Runs a converted sentence model on ONNX Runtime."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property

import numpy as np
import onnxruntime

from align.encoders.models import FORMAT, ConvertedModel
from align.encoders.protocol import Span, Vectors, l2_normalise
from align.encoders.tokens import tokenizer_of, window
from ingest.batching import batched
from ingest.storage.cache import KeyValueCache

GPU, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"

CACHE_BATCH_SIZE = 256
"""An interruption loses at most so many vectors."""

TextAndSpan = tuple[str, Span | None]


class TransformerEncoder:
    """Loads its network at the first text that the cache lacks.

    Each thread takes one text at a time. In a batch, int8 activations would share a scale, and a text's vector
    would depend on its neighbours.
    """

    def __init__(self, model: ConvertedModel, max_tokens: int, threads: int) -> None:
        self._model, self._threads = model, threads
        self._max_tokens = min(max_tokens, model.manifest.max_tokens)
        self._precision, self._providers = ("float32", [GPU, CPU]) if _has_gpu() else ("int8", [CPU])
        runtime = f"format {FORMAT}, {self._precision} on onnxruntime {onnxruntime.__version__}"
        self.identity = f"{model.manifest.revision}, {runtime}, {self._max_tokens} tokens"
        self._cache = KeyValueCache("vectors", self.identity, bytes)

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._rows([(text, None) for text in texts], self._model.manifest.sentence_width)

    def encode_spans(self, texts: Sequence[str], spans: Sequence[Span]) -> tuple[Vectors, Vectors]:
        """Encode texts, each cut around its word if it is too long. A span without tokens stands for the whole text."""
        width = self._model.manifest.sentence_width
        requests = [(text, (int(start), int(end))) for text, (start, end) in zip(texts, spans, strict=True)]
        rows = self._rows(requests, width + self._model.manifest.word_width)
        return rows[:, :width].copy(), rows[:, width:].copy()

    def _rows(self, requests: Sequence[TextAndSpan], width: int) -> Vectors:
        keys = [hashlib.blake2b(ascii(request).encode(), digest_size=16).hexdigest() for request in requests]
        request_of = dict(zip(keys, requests, strict=True))

        def fetch(missing: Iterable[str]) -> Iterator[dict[str, bytes]]:
            for batch in batched(missing, CACHE_BATCH_SIZE):
                vectors = self._compute([request_of[key] for key in batch])
                yield {key: vector.tobytes() for key, vector in zip(batch, vectors, strict=True)}

        packed = self._cache.get_or_fetch(keys, fetch)
        rows = bytearray().join(packed[key] for key in keys)
        return np.frombuffer(rows, np.float32).reshape(len(requests), width)

    def _compute(self, requests: list[TextAndSpan]) -> list[Vectors]:
        session, tokenizer, embeddings = self._session, tokenizer_of(self._model.folder), self._embeddings

        def vector(request: TextAndSpan) -> Vectors:
            text, span = request
            ids, word = window(tokenizer, text, span, self._max_tokens)
            sentence, tokens = session.run(None, {"embeddings": embeddings[None, ids].astype(np.float32)})
            if span is None:
                return l2_normalise(sentence[0])
            return np.concatenate([l2_normalise(sentence[0]), l2_normalise(tokens[0, word].mean(axis=0))])

        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(vector, requests))

    @cached_property
    def _embeddings(self) -> Vectors:
        return np.asarray(np.load(self._model.folder / "embeddings.npy", mmap_mode="r"))

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # It would plan anew for each length of text.
        network = self._model.folder / f"{self._precision}.onnx"
        slower_fused = ["SkipLayerNormFusion"]
        return onnxruntime.InferenceSession(network, options, self._providers, disabled_optimizers=slower_fused)


@cache
def _has_gpu() -> bool:
    """The GPU build of ONNX Runtime lists CUDA on any machine, so only starting a session shows whether it works."""
    if GPU not in onnxruntime.get_available_providers():
        return False
    from onnxruntime.datasets import get_example

    onnxruntime.preload_dlls()  # The CUDA libraries that pip installed.
    return GPU in onnxruntime.InferenceSession(get_example("sigmoid.onnx"), providers=[GPU, CPU]).get_providers()
