import csv
import random
from collections import Counter

import pytest

from align.encoders.protocol import DEFAULT_MODEL
from align.senses.model import load_model


def read(file):
    with file.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def write(file, rows):
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter="\t")
        writer.writeheader()
        writer.writerows(rows)
    return file


def printed_scores(done, row):
    (line,) = (line for line in done.stdout.splitlines() if row in line)
    return [float(cell) for cell in line.split()[-3:]]


@pytest.mark.parametrize("method", ["auto", "merge"])
def test_senses_depend_on_neither_the_answers_nor_the_order_and_ids_of_rows(run_kg, german, weights, tmp_path, method):
    rows = random.Random(0).sample(read(german), len(read(german)))
    for number, row in enumerate(rows):
        row |= {"usage_id": str(number)} | ({"sense_id": "", "gloss": ""} if row["period"] == "new" else {})
    options = ["--method", method, *(["--weights", weights] if method == "auto" else ["--model", DEFAULT_MODEL])]
    run_kg("senses", german, "-o", tmp_path / "plain.tsv", *options, check=True)
    run_kg("senses", write(tmp_path / "blank.tsv", rows), "-o", tmp_path / "blind.tsv", *options, check=True)

    plain, blind = read(tmp_path / "plain.tsv"), read(tmp_path / "blind.tsv")
    assert [row["example"] for row in blind] == [row["example"] for row in rows]
    assert {row["example"]: row["sense_id"] for row in blind} == {row["example"]: row["sense_id"] for row in plain}
    assert all(row["sense_id"] for row in blind)


def test_the_inventory_tells_old_novel_and_vanished_senses(run_kg, german, weights, tmp_path):
    run_kg("senses", german, "-o", tmp_path / "out.tsv", "--weights", weights, "--inventory", tmp_path / "senses.tsv")
    uses = Counter(row["sense_id"] for row in read(tmp_path / "out.tsv") if row["period"] == "new")
    old = {row["sense_id"] for row in read(german) if row["period"] == "old"}
    expected = dict.fromkeys(old, ("unattested", 0)) | {id: ("old" if id in old else "novel", uses[id]) for id in uses}
    assert {row["sense_id"]: (row["status"], int(row["usages"])) for row in read(tmp_path / "senses.tsv")} == expected
    assert {status for status, _ in expected.values()} == {"old", "novel", "unattested"}


def test_the_input_is_never_overwritten(run_kg, german, tmp_path):
    table = write(tmp_path / "table.tsv", read(german))
    assert "must be different files" in run_kg("senses", table, "-o", table).stderr
    assert "is not a model" in run_kg("train", "senses", table, "-o", table).stderr
    assert read(table) == read(german)


def test_evaluation_scores_beside_the_baseline_and_plots_against_the_threshold(run_kg, german, tmp_path):
    predicted = write(tmp_path / "predicted.tsv", read(german)[::-1])
    done = run_kg("evaluate", "senses", predicted, german, "--plot", tmp_path / "plot.svg", "--model", DEFAULT_MODEL)
    assert printed_scores(done, "predicted") == [1, 1, 1]
    assert printed_scores(done, "one sense")[::2] == [0.286, 0]
    assert "95% intervals over the words: ARI 1.000 to 1.000" in done.stderr
    assert "merge on german.tsv" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_evaluation_refuses_tables_with_different_rows(run_kg, german, tmp_path):
    done = run_kg("evaluate", "senses", write(tmp_path / "short.tsv", read(german)[:-1]), german)
    assert "its 3 new rows of 'Birne' are not the 4 in" in done.stderr


def test_training_beats_the_baseline_on_words_that_it_has_not_seen(run_kg, german, tmp_path):
    done = run_kg("train", "senses", german, "--model", DEFAULT_MODEL, "-o", tmp_path / "model.json", check=True)
    assert printed_scores(done, "german.tsv")[0] > 0.45
    assert load_model(tmp_path / "model.json").languages.keys() == {"de"}
