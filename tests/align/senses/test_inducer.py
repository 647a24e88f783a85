import json
from dataclasses import replace

import numpy as np
import pytest

from align.encoders.runtime import load_encoder
from align.scoring.model_files import write_model
from align.senses.decoding import Thresholds
from align.senses.encoding import encode_word
from align.senses.features import word_features
from align.senses.inducer import induce, induce_table
from align.senses.model import load_model
from align.senses.scores import pool
from align.senses.training import train
from ingest.errors import InputError
from ingest.tables.usages import KnownSense, Usage, Word, read_usage_table

RODENT = KnownSense("1", "kleines Nagetier", (Usage("Die Katze jagt eine Maus."), Usage("Mäuse fressen Käse.")))
DEVICE = KnownSense("2", "Zeigegerät eines Computers", (Usage("Klick mit der Maus."), Usage("Die Maus am Computer.")))
GNAWING = (Usage("Der Kater fraß die Maus."), Usage("Eine Maus nagte am Käse."))
CLICKING = (Usage("Der Computer erkennt die Maus nicht."), Usage("Ein Klick der Maus öffnet die Datei."))


@pytest.fixture
def labels(model, encoder):
    return lambda *parts: induce(Word("Maus", *parts), "de", model, encoder).labels().tolist()


def test_usages_get_the_old_senses_that_fit_them(labels):
    assert labels((RODENT, DEVICE), GNAWING + CLICKING) == [0, 0, 1, 1]


def test_usages_that_fit_no_old_sense_share_a_novel_one(labels):
    assert labels((RODENT,), GNAWING + CLICKING) == [0, 0, 1, 1]


def test_a_word_without_an_old_sense_gets_novel_ones(labels):
    first, second, third, fourth = labels((), GNAWING + CLICKING)
    assert first == second != third == fourth


def test_one_usage_and_senses_without_examples_are_enough(labels):
    assert labels((replace(RODENT, examples=()), replace(DEVICE, examples=())), CLICKING[:1]) == [1]


def test_empty_texts_still_get_a_sense(labels):
    assert labels((KnownSense("1", ""),), (Usage(""), Usage(""))) in ([0, 0], [1, 1])


def test_usages_beyond_those_decided_together_follow_the_most_like(labels, monkeypatch):
    monkeypatch.setattr("align.senses.inducer.MAX_JOINT_USAGES", 4)
    usages = [Usage(usage.text + end) for usage in GNAWING + CLICKING for end in ("", "!")]
    assert labels((RODENT, DEVICE), tuple(usages) * 1250) == ([0] * 4 + [1] * 4) * 1250


@pytest.mark.parametrize(
    ("senses", "usages", "words", "expected"),
    [((RODENT,), GNAWING, 20, "stable"), ((), GNAWING + CLICKING, 20, "changing"), ((RODENT,), GNAWING, 1, "pooled")],
)
def test_a_table_gets_the_parameters_of_the_training_table_that_it_is_sampled_like(
    model, encoder, senses, usages, words, expected
):
    marks = {name: Thresholds(1, 0.5, stake) for stake, name in enumerate(("pooled", "stable", "changing"))}
    stable, changing = model.parameters("ru").by_table
    by_table = replace(stable, thresholds=marks["stable"]), replace(changing, thresholds=marks["changing"])
    pooled = replace(model.parameters("ru"), thresholds=marks["pooled"], by_table=by_table)
    table = [Word("Maus", senses, usages)] * words
    induced = induce_table(table, "ru", replace(model, languages={"ru": pooled}), encoder)
    assert {word.thresholds for word in induced} == {marks[expected]}


def test_tables_of_one_language_are_fitted_together_and_each_alone(model, encoder, german):
    table = read_usage_table(german)
    halves = [replace(table, words=table.words[first::2]) for first in (0, 1)]
    halves = [
        replace(half, new_rows={word.lemma: table.new_rows[word.lemma] for word in half.words}) for half in halves
    ]
    adapted, tallies = train([("de", half) for half in halves], encoder, model, "a command")
    pooled = adapted.parameters("de")
    assert [len(own) for own in tallies] == [7, 7]
    assert len({tuple(each.weights.values()) for each in (pooled, *pooled.by_table)}) == 3
    assert sum(pooled.profile_shares) == pytest.approx(1, abs=0.001)


def test_the_shipped_weights_know_every_feature(encoder):
    shipped, features = load_model(), word_features(encode_word(Word("Maus", (RODENT,), GNAWING), encoder, "de"))
    assert shipped.likeness.keys() == features.pairs.keys()
    assert shipped.general.weights.keys() > features.every_use.keys() | features.first_use.keys()
    assert shipped.parameters("fi-FI") != shipped.parameters("de") == shipped.general


def test_adapting_a_model_adds_a_language_and_keeps_the_rest(model, encoder, german):
    adapted, _ = train([("gsw", read_usage_table(german))], encoder, model, "a command")
    assert adapted.languages.keys() == {*model.languages, "gsw"}
    assert (adapted.general, adapted.parameters("fi")) == (model.general, model.parameters("fi"))
    assert adapted.parameters("gsw").weights != model.general.weights


def test_cross_validation_finds_nothing_to_learn_in_random_labels(weights, german):
    table, rng, name = read_usage_table(german), np.random.default_rng(0), load_model(weights).encoder
    scrambled = {
        lemma: tuple(replace(row, cells=row.cells | {"sense_id": f"{lemma}_{rng.integers(1, 4)}"}) for row in rows)
        for lemma, rows in table.new_rows.items()
    }
    _, (tallies,) = train([("de", replace(table, new_rows=scrambled))], load_encoder(name), name, "")
    assert pool(tallies).ari < 0.25


def test_a_model_survives_saving(model, tmp_path):
    write_model(tmp_path / "model.json", model)
    assert load_model(tmp_path / "model.json") == model


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "from a newer Encyclograph"), ({"general": 1}, "is not a model"), ({"likeness": {}}, "lacks")],
)
def test_a_model_that_cannot_be_used_is_refused(weights, tmp_path, change, message):
    (tmp_path / "model.json").write_text(json.dumps(json.loads(weights.read_bytes()) | change), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "model.json")
