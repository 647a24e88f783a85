import json
import string

import pytest

WORDS = ["the", "a", "town", "river", "poet", "ship", "bank", "of", "on", "in", "money", "small", "old", "near"]


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory, cache):
    """Made-up models must not pile up among the real ones."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KG_CACHE", str(folder := tmp_path_factory.mktemp("encoders")))
        yield folder


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A random BERT, saved as old models such as gbert are: without a model type."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    folder = tmp_path_factory.mktemp("bert")
    letters = [*string.ascii_letters, *string.digits, *".,;"]
    tokens = dict.fromkeys(
        ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *letters, *(f"##{x}" for x in letters)]
    )
    BertTokenizer({token: number for number, token in enumerate(tokens)}, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(tokens), max_position_embeddings=130, initializer_range=0.1, **sizes)
    BertForMaskedLM(config).save_pretrained(folder)
    saved = json.loads((folder / "config.json").read_bytes())
    del saved["model_type"]
    (folder / "config.json").write_text(json.dumps(saved), encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def stock(tiny_bert):
    """With every module that LaBSE has: first-token pooling, a dense layer and normalisation."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense, Normalize, Pooling, Transformer

    from align.encoders.originals import loadable

    with loadable(tiny_bert) as folder:
        return SentenceTransformer(modules=[Transformer(str(folder)), Pooling(32, "cls"), Dense(32, 16), Normalize()])


@pytest.fixture(scope="session")
def tiny_model(stock, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    stock.save(str(folder), create_model_card=False)
    return str(folder)
