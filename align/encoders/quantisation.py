"""Quantises a network to int8, but for the few matrix products that int8 would spoil."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import InferenceSession
from onnxruntime.quantization import quantize_dynamic

from align.encoders.protocol import Vectors, l2_normalise

MIN_COSINE = 0.99
FLOAT32_SHARES = (0, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)


def quantise(original: Path, quantised: Path, probes: Sequence[Vectors], reference: Vectors) -> None:
    """Leave ever more products in float32, the riskiest first, until the probes' vectors are near the reference.

    Most models need none left. A few, such as LaBSE, have activations so far out that one scale rounds the rest away.
    """
    products = _by_outliers(original, probes)
    for share in FLOAT32_SHARES:
        # Without VNNI, a processor adds pairs of products in 16 bits, which only 7-bit weights never overflow.
        quantize_dynamic(
            original,
            quantised,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=products[: int(share * len(products))],
            per_channel=True,
            reduce_range=True,
        )
        session = InferenceSession(quantised, providers=["CPUExecutionProvider"])
        vectors = np.vstack([session.run(["sentence"], {"embeddings": probe})[0] for probe in probes])
        cosines = (l2_normalise(vectors) * reference).sum(axis=1)
        if cosines.mean() >= MIN_COSINE:
            return
    raise ValueError("its vectors would differ from the original's; models that need a prompt are not supported")


def _by_outliers(network: Path, probes: Sequence[Vectors]) -> list[str]:
    """Sort the products with a weight matrix by how far their input's peak stands above its mean magnitude."""
    model = onnx.load(network)
    weights = {tensor.name for tensor in model.graph.initializer}
    products = [node for node in model.graph.node if node.op_type == "MatMul" and node.input[1] in weights]
    inputs = {node.name: node.input[0] for node in products}
    watched = sorted(set(inputs.values()))
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in watched)
    session = InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    peaks = dict.fromkeys(watched, 0.0)
    for probe in probes:
        for name, values in zip(watched, session.run(watched, {"embeddings": probe}), strict=True):
            peaks[name] += np.abs(values).max() / (np.abs(values).mean() + 1e-12)
    return sorted(inputs, key=lambda product: -peaks[inputs[product]])
