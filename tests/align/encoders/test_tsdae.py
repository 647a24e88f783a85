import random
from itertools import product

import pytest

from align.encoders import tsdae
from align.encoders.originals import TRAINED_MODEL, loadable
from align.encoders.runtime import load_encoder
from align.encoders.training_sentences import delete_words, sample_sentences
from ingest.errors import InputError

NOUNS = ["town", "river", "poet", "ship"]
SENTENCES = [f"the old {one} stands near the small {other}." for one, other in product(NOUNS, NOUNS)]


@pytest.fixture
def autoencoder(tiny_bert):
    from align.encoders.autoencoder import AutoEncoder

    with loadable(tiny_bert) as folder:
        return AutoEncoder(folder)


def weights(folder):
    return (TRAINED_MODEL.current(folder) / "model.safetensors").read_bytes()


def test_encoder_and_decoder_share_their_weights(autoencoder):
    encoder = {
        name: weight for name, weight in autoencoder.encoder[0].auto_model.named_parameters() if "pooler" not in name
    }
    decoder = dict(autoencoder.loss.decoder.base_model.named_parameters())
    assert [name for name, weight in encoder.items() if weight is not decoder[name]] == []


def test_the_decoder_sees_the_sentence_vector_but_no_later_token(autoencoder):
    import torch

    def first_guess(ids, vector):
        return autoencoder.loss.decoder.eval()(torch.tensor([ids]), encoder_hidden_states=vector).logits[0, 0]

    ones = torch.ones(1, 1, 32)
    assert torch.allclose(first_guess([2, 7, 8], ones), first_guess([2, 9, 10], ones))
    assert not torch.allclose(first_guess([2, 7, 8], ones), first_guess([2, 7, 8], -ones))


@pytest.mark.parametrize("bfloat16", [False, True])
def test_training_lowers_the_loss(autoencoder, bfloat16):
    losses = [autoencoder.train_step(SENTENCES[:8], seed=0, bfloat16=bfloat16) for _ in range(30)]
    assert losses[-1] < losses[0] - 0.05


def test_an_epoch_has_each_sentence_once_in_batches_of_like_length():
    sentences = ["a" * length for length in range(1, 101)]
    batches = list(tsdae._batches(sentences, epochs=1))
    assert len(batches) == tsdae.planned_steps(sentences, 1)
    assert [sentence for batch in sorted(batches) for sentence in batch] == sentences
    assert batches != sorted(batches)


def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tiny_bert, tmp_path):
    tsdae.train(str(tiny_bert), SENTENCES, tmp_path / "whole", epochs=2)
    assert tsdae.train(str(tiny_bert), SENTENCES, tmp_path / "parts", epochs=2, minutes=0).steps == 1
    assert weights(tmp_path / "parts") != weights(tmp_path / "whole")
    assert tsdae.train(str(tiny_bert), SENTENCES, tmp_path / "parts", epochs=2).steps == 4
    assert weights(tmp_path / "parts") == weights(tmp_path / "whole")


def test_a_model_trained_on_other_sentences_is_not_overwritten(tiny_bert, tmp_path):
    tsdae.train(str(tiny_bert), SENTENCES, tmp_path)
    with pytest.raises(InputError, match="trained on other sentences"):
        tsdae.train(str(tiny_bert), SENTENCES[1:], tmp_path)


def test_a_damaged_checkpoint_is_named(tiny_bert, tmp_path):
    tsdae.train(str(tiny_bert), SENTENCES, tmp_path)
    (TRAINED_MODEL.current(tmp_path) / ".training.safetensors").write_bytes(b"half")
    with pytest.raises(InputError, match=r"training\.safetensors: is missing or damaged"):
        tsdae.train(str(tiny_bert), SENTENCES, tmp_path, epochs=2)


def test_the_command_trains_on_tei_and_pages_and_its_model_runs_on_the_fast_runtime(tiny_bert, tmp_path, run_kg):
    entry = f"<entry><form><orth>Town</orth></form><sense><def>{SENTENCES[0]}</def></sense></entry>"
    tei = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text xml:lang="en"><body>{entry}</body></text></TEI>'
    (tmp_path / "work.xml").write_text(tei, encoding="utf-8")
    (tmp_path / "pages.jsonl").write_text(f'{{"title": "River", "text": "{SENTENCES[5]}"}}\n', encoding="utf-8")
    options = ["--wikipedia", "pages.jsonl", "--model", tiny_bert, "--epochs", 11, "-o", "model"]
    done = run_kg("train", "tsdae", "work.xml", *options, cwd=tmp_path)
    assert "11 of 11 steps over 2 sentences" in done.stdout
    assert "At this rate the rest takes 0:00:" in done.stderr
    assert load_encoder(str(tmp_path / "model")).encode(SENTENCES).shape == (16, 32)


def test_the_command_leaves_other_folders_alone(tmp_path, run_kg):
    (tmp_path / "thesis.txt").touch()
    done = run_kg("train", "tsdae", "work.xml", "-o", tmp_path)
    assert (done.returncode, "is not an Encyclograph model" in done.stderr) == (1, True)


def test_sentences_are_parted_at_full_stops_but_not_at_abbreviations():
    text = "Ein Dichter, geb. 1750 in Ulm, lebte z. B. in Wien und Berlin. Er starb."
    text += " Seine Lieder werden noch heute gesungen."
    assert sorted(sample_sentences([[text, text]], 10)) == [
        "Ein Dichter, geb. 1750 in Ulm, lebte z. B. in Wien und Berlin.",
        "Seine Lieder werden noch heute gesungen.",
    ]


def test_a_small_corpus_gets_an_equal_share_as_far_as_it_reaches():
    large, small = SENTENCES[3:], SENTENCES[:3]
    assert len(set(sample_sentences([large, small], 4)) & set(small)) == 2
    assert len(sample := sample_sentences([large, small], 10)) == 10
    assert set(small) < set(sample)
    assert sample == sample_sentences([large[::-1], small], 10)


def test_damage_deletes_three_words_in_five_but_never_all():
    rng = random.Random(0)
    assert len(delete_words("word " * 10_000, rng).split()) == pytest.approx(4000, abs=150)
    assert {delete_words("word", rng) for _ in range(20)} == {"word"}
