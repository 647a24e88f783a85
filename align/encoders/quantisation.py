"""A network in int8, but for the few products that int8 would spoil."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import InferenceSession
from onnxruntime.quantization import quantize_dynamic

from align.encoders.protocol import Vectors, unit

MIN_COSINE = 0.99


def quantise(original: Path, quantised: Path, probes: Sequence[Vectors], truth: Vectors) -> None:
    """Leave ever more products in float32, the riskiest first, until the probes' vectors are near the truth.

    Most models need none left. A few, such as LaBSE, have activations so far out that one scale rounds the rest away.
    """
    products = _by_outliers(original, probes)
    for spared in [0, *(len(products) >> halvings for halvings in range(4, -1, -1))]:
        # Without VNNI, a processor adds pairs of products in 16 bits, which only 7-bit weights never overflow.
        quantize_dynamic(
            original,
            quantised,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=products[:spared],
            per_channel=True,
            reduce_range=True,
        )
        if (_vectors(quantised, probes) * truth).sum(axis=1).mean() >= MIN_COSINE:
            return
    raise ValueError("its vectors would differ from the original's; models that need a prompt are not supported")


def _vectors(network: Path, probes: Sequence[Vectors]) -> Vectors:
    session = InferenceSession(network, providers=["CPUExecutionProvider"])
    return unit(np.vstack([session.run(["sentence"], {"embeddings": probe})[0] for probe in probes]))


def _by_outliers(network: Path, probes: Sequence[Vectors]) -> list[str]:
    """The products with a matrix of weights, by how far their input's peak stands above its mean magnitude."""
    model = onnx.load(network)
    weights = {tensor.name for tensor in model.graph.initializer}
    inputs = {
        node.name: node.input[0] for node in model.graph.node if node.op_type == "MatMul" and node.input[1] in weights
    }
    watched = sorted(set(inputs.values()))
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in watched)
    session = InferenceSession(model.SerializeToString(), providers=["CPUExecutionProvider"])
    peaks = dict.fromkeys(watched, 0.0)
    for probe in probes:
        for name, values in zip(watched, session.run(watched, {"embeddings": probe}), strict=True):
            peaks[name] += np.abs(values).max() / (np.abs(values).mean() + 1e-12)
    return sorted(inputs, key=lambda product: -peaks[inputs[product]])
