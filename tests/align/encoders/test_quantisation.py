import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from align.encoders.protocol import l2_normalise
from align.encoders.quantisation import quantise

RANDOM = np.random.default_rng(0)
PROBES = list(RANDOM.normal(size=(5, 1, 16)).astype(np.float32))


def quantised_weights(folder, outlier, truth=None):
    """Of two products, between which one activation is `outlier` times the rest, the weights that became int8."""
    first, second = RANDOM.normal(size=(2, 16, 16)).astype(np.float32)
    first[:, 0] *= outlier
    second[0] /= outlier
    graph = helper.make_graph(
        [
            helper.make_node("MatMul", ["embeddings", "first"], ["hidden"], "one"),
            helper.make_node("MatMul", ["hidden", "second"], ["sentence"], "two"),
        ],
        "network",
        *(
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, 16])]
            for name in ("embeddings", "sentence")
        ),
        [numpy_helper.from_array(first, "first"), numpy_helper.from_array(second, "second")],
    )
    onnx.save(
        helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), folder / "float.onnx"
    )
    truth = l2_normalise(np.vstack(PROBES) @ first @ second) if truth is None else truth
    quantise(folder / "float.onnx", folder / "int8.onnx", PROBES, truth)
    tensors = {
        tensor.name: numpy_helper.to_array(tensor) for tensor in onnx.load(folder / "int8.onnx").graph.initializer
    }
    return {name: weights for name, weights in tensors.items() if name.endswith("_quantized")}


def test_weights_keep_to_seven_bits_so_that_avx2_cannot_saturate(tmp_path):
    weights = quantised_weights(tmp_path, outlier=1)
    assert [np.abs(matrix.astype(int)).max() for matrix in weights.values()] == [64, 64]


def test_only_the_product_with_outliers_stays_in_float(tmp_path):
    assert list(quantised_weights(tmp_path, outlier=1000)) == ["first_quantized"]


def test_a_network_that_is_not_true_to_its_model_is_refused(tmp_path):
    with pytest.raises(ValueError, match="would differ"):
        quantised_weights(tmp_path, outlier=1, truth=l2_normalise(np.vstack(PROBES)))
