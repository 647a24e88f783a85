import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest

from align.encoders import models, transformer
from align.encoders.runtime import load_encoder
from align.encoders.static import load_static
from ingest.errors import InputError
from kg.pipeline.methods import Method

TEXTS = ["a small town on the river", "the poet was born in 1750", "money in the bank", "x"]


@pytest.fixture
def conversions(tiny_model, monkeypatch):
    """The models that get converted. Copying a finished conversion spares each test the import of torch."""
    finished, seen = models.converted(tiny_model, "transformer").folder, []

    def convert(model, _original, _tier, draft):
        seen.append(model)
        shutil.copytree(finished, draft, dirs_exist_ok=True)

    monkeypatch.setattr(models, "_convert", convert)
    return seen


def test_vectors_are_those_of_the_stock_model_with_its_pooling_and_dense_layer(tiny_model, stock):
    ours, theirs = load_encoder(tiny_model).encode(TEXTS), stock.encode(TEXTS)
    assert (ours.shape, ours.dtype) == ((4, 16), np.float32)
    assert np.linalg.norm(ours, axis=1) == pytest.approx(1, abs=1e-5)
    assert (ours * theirs).sum(axis=1).min() > 0.999
    assert (ours @ theirs.T).argmax(axis=1).tolist() == [0, 1, 2, 3]


def test_a_vector_has_the_same_bits_alone_in_company_on_more_threads_and_from_the_cache(tiny_model, own_cache):
    together = load_encoder(tiny_model, threads=3).encode(TEXTS)
    assert load_encoder(tiny_model).encode(TEXTS).tobytes() == together.tobytes()
    shutil.rmtree(own_cache / "vectors")
    alone = np.vstack([load_encoder(tiny_model).encode([text]) for text in TEXTS])
    assert alone.tobytes() == together.tobytes()


def test_no_texts_give_no_rows(tiny_model):
    assert load_encoder(tiny_model).encode([]).shape == (0, 16)
    assert [rows.shape for rows in load_encoder(tiny_model).encode_spans([], [])] == [(0, 16), (0, 32)]


def test_a_text_is_cut_at_the_limit_which_is_part_of_the_identity(tiny_model):
    short, long = load_encoder(tiny_model, 5), load_encoder(tiny_model, 64)
    assert np.array_equal(short.encode(["a small town on the river"]), long.encode(["a small town"]))
    assert short.identity != long.identity == load_encoder(tiny_model, 64, threads=2).identity


def test_a_limit_beyond_the_networks_positions_is_lowered(tiny_model):
    vector = load_encoder(tiny_model, 10_000).encode(["the old town " * 10_000])
    assert np.array_equal(vector, load_encoder(tiny_model, 128).encode(["the old town " * 50]))


def test_a_words_vector_is_that_of_its_tokens_in_the_sentence(tiny_model, stock):
    text = "money in the bank"
    sentences, words = load_encoder(tiny_model).encode_spans([text, text], [(0, 5), (13, 17)])
    tokens = stock.encode(text, output_value="token_embeddings").numpy()
    assert (words @ tokens.T).argmax(axis=1).tolist() == [1, 4]
    assert np.array_equal(sentences, load_encoder(tiny_model).encode([text, text]))


def test_a_long_text_is_cut_around_its_word(tiny_model):
    encoder, before = load_encoder(tiny_model, 7), "old " * 5000
    far = encoder.encode_spans([before + "on the bank of a river"], [(len(before) + 7, len(before) + 11)])
    near = encoder.encode_spans(["on the bank of a"], [(7, 11)])
    assert np.array_equal(far[1], near[1])


def test_an_ensembles_cosine_is_the_mean_of_its_members(tiny_model):
    one, two = load_encoder(tiny_model).encode(TEXTS), load_encoder(f"{tiny_model}+{tiny_model}").encode(TEXTS)
    assert two.shape == (4, 32)
    assert two @ two.T == pytest.approx(one @ one.T, abs=1e-5)


def test_a_converted_model_loads_without_torch_or_the_hub_and_with_telemetry_off(tiny_model):
    load_encoder(tiny_model)
    load_static(tiny_model)
    script = (
        "import os, sys; from align.encoders import runtime, static;"
        "runtime.load_encoder(sys.argv[1]).encode(['a new text']); static.load_static(sys.argv[1]).encode(['ship']);"
        "heavy = {'torch', 'transformers', 'huggingface_hub'};"
        "print(sorted(heavy & set(sys.modules)), os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", script, tiny_model], env=environment, text=True) == "[] 1\n"


def test_changed_weights_give_new_vectors_though_size_and_date_are_the_same(
    tiny_model, tmp_path, conversions, monkeypatch
):
    from safetensors.numpy import load_file, save_file

    folder = shutil.copytree(tiny_model, tmp_path / "model")
    before = load_encoder(str(folder))
    old = before.encode(TEXTS)
    monkeypatch.undo()
    file = folder / "2_Dense" / "model.safetensors"
    status = file.stat()
    save_file({name: -weights for name, weights in load_file(file).items()}, file)
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    after = load_encoder(str(folder))
    assert after.identity != before.identity
    assert after.encode(TEXTS) == pytest.approx(-old, abs=0.02)


def test_callers_at_once_share_one_conversion(tiny_model, tmp_path, conversions):
    folder = str(shutil.copytree(tiny_model, tmp_path / "model"))
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(models.converted, [folder] * 4, ["transformer"] * 4))) == 1
    assert conversions == [folder]


def test_a_truncated_conversion_is_made_again(tiny_model, tmp_path, conversions):
    folder = str(shutil.copytree(tiny_model, tmp_path / "model"))
    (models.converted(folder, "transformer").folder / "int8.onnx").write_bytes(b"")
    assert load_encoder(folder, 33).encode(TEXTS).shape == (4, 16)
    assert conversions == [folder, folder]


def test_auto_converts_no_network_and_a_later_one_is_of_the_same_commit(tiny_model, tmp_path, monkeypatch):
    snapshot, asked = shutil.copytree(tiny_model, tmp_path / "c0ffee"), []
    monkeypatch.setattr(models, "fetch", lambda _, commit: asked.append(commit) or snapshot)
    Method.choose("auto", "maker/model")
    folder = models.converted("maker/model").folder
    assert {file.name for file in folder.iterdir()} == {"manifest.json", "static.npy", "tokenizer.json"}
    static = load_static("maker/model").encode(TEXTS)

    with monkeypatch.context() as patch, pytest.raises(InputError, match="full"):
        patch.setattr(models, "_convert", Mock(side_effect=InputError("the disk is full")))
        load_encoder("maker/model")
    assert list(folder.parent.iterdir()) == [folder]
    assert np.array_equal(load_encoder("maker/model").encode(TEXTS), load_encoder(tiny_model).encode(TEXTS))
    assert np.array_equal(load_static("maker/model").encode(TEXTS), static)
    assert asked[:3] == [None, "c0ffee", "c0ffee"]


def test_a_broken_model_is_named_in_one_line_and_leaves_nothing_behind(tiny_model, tmp_path, own_cache):
    folder = shutil.copytree(tiny_model, tmp_path / "broken")
    (folder / "model.safetensors").write_bytes(b"half")
    with pytest.raises(InputError, match=r"^the model .*broken could not be converted \(SafetensorError: .*\)$"):
        load_encoder(str(folder))
    assert list(own_cache.glob("models/broken-*/")) == []


@pytest.mark.parametrize(
    ("name", "cause"), [(".", "not a model folder"), ("./gone", "neither a folder"), ("", "neither")]
)
def test_what_is_no_model_is_refused(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        load_encoder(name)


def test_without_network_or_model_the_error_says_how_to_get_one(tmp_path):
    script = "from align.encoders.runtime import load_encoder; load_encoder()"
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path), "KG_CACHE": str(tmp_path)}
    said = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True).stderr
    assert "hf download sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2 --local-dir DIR" in said
    assert said.endswith("pass --model DIR\n")


@pytest.mark.filterwarnings("ignore:Specified provider")
def test_a_runtime_that_lists_a_gpu_which_does_not_start_runs_in_int8(monkeypatch):
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: [transformer.GPU, transformer.CPU])
    assert transformer._has_gpu.__wrapped__() is False
