"""Measures the sense inducers' quality, and the default's speed beside encoding with the paper's stock models.

    python -m benchmarks.senses [german] [english] [axolotl] [paper] [speed]

Without arguments it runs all parts, which takes long if no vector is cached. `german` and `english` are
tables that nothing was fitted to. `axolotl` cross-validates the default on the tables that it was fitted to, and
`paper` runs the paper's methods on those. Each score has its 95% interval, by a bootstrap over words.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from align.arrays import Values
from align.encoders.models import member_names
from align.encoders.runtime import load_encoder
from align.senses.inducer import induce, induce_table
from align.senses.methods import encoder_on_all_cores, labellers, language_of
from align.senses.model import load_model
from align.senses.paper import MODELS
from align.senses.scores import COLUMNS, intervals, labels_in, pool, tally
from align.senses.training import train
from align.senses.tuning import baseline_tallies
from benchmarks import german_usages, wordnet_usages
from benchmarks.shared import SETS
from ingest.batching import sample_evenly
from ingest.storage.cache import cache_folder
from ingest.tables.usages import Usage, UsageTable, Word, read_usage_table

AXOLOTL = SETS / "axolotl"
PARTS = ("german", "english", "axolotl", "paper", "speed")
TRIMMED_WORDS = 3
TIMED_WORDS, MAX_ROWS = 20, 30
"""Words with more rows are not timed: the default reads only some of their old examples, which would flatter it."""


def main() -> None:
    parts = sys.argv[1:] or PARTS
    if unknown := set(parts).difference(PARTS):
        sys.exit(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    if not AXOLOTL.is_dir():
        sys.exit(f"{AXOLOTL} is absent")
    print(f"{'table':22} {'method':22}", *(f"{column:20}" for column in COLUMNS), "novel F1 without its 3 best words")
    with tempfile.TemporaryDirectory() as scratch:
        if "german" in parts:
            german_usages.write_table(file := Path(scratch) / "german.tsv")
            compare(read_usage_table(file), ["auto"])
        if "english" in parts:
            wordnet_usages.write_table(file := Path(scratch) / "wordnet-held-out.tsv", held_out=True)
            compare(read_usage_table(file), ["auto"])
        if "axolotl" in parts:
            wordnet_usages.write_table(file := Path(scratch) / "wordnet.tsv")
            cross_validate([*map(axolotl, ("dev.fi", "train.ru", "dev.ru")), read_usage_table(file)])
    for table in map(axolotl, ("dev.fi", "dev.ru")):
        if "paper" in parts:
            compare(table, ["greedy", "merge"])
        if "speed" in parts:
            rows = Counter(row["word"] for row in table.table.rows)
            words = sample_evenly([word for word in table.words if rows[word.lemma] <= MAX_ROWS], TIMED_WORDS)
            time_both(replace(table, words=tuple(words)))


def axolotl(name: str) -> UsageTable:
    return read_usage_table(AXOLOTL / f"axolotl.{name}.tsv")


def compare(table: UsageTable, methods: list[str]) -> None:
    truth = labels_in(table, table)
    report(table, "one sense a word", baseline_tallies(table.words, truth))
    for method in methods:
        induced, threshold = labellers(table, method)
        report(table, method, tally(table.words, truth, [labeller(threshold) for labeller in induced]))


def cross_validate(tables: list[UsageTable]) -> None:
    name = load_model().encoder
    _, tallies = train([(language_of(table), table) for table in tables], encoder_on_all_cores(name), name, "")
    for table, own in zip(tables, tallies, strict=True):
        compare(table, [])
        report(table, "auto, cross-validated", own)


def report(table: UsageTable, method: str, tallies: Values) -> None:
    scores = zip(pool(tallies), *intervals(tallies), strict=True)
    cells = (f"{value:.3f} ({low:.2f} to {high:.2f})" for value, low, high in scores)
    print(f"{table.file.name:22} {method:22}", *cells, f"{trimmed_novel_f1(tallies):.3f}", flush=True)


def trimmed_novel_f1(tallies: Values) -> float:
    """Leave out the words with the most usages rightly called novel, which shows whether a few make the score."""
    _, _, hits, _ = tallies.T
    most_hits_first = np.argsort(-hits, kind="stable")
    return pool(tallies[most_hits_first[TRIMMED_WORDS:]]).novel_f1


def time_both(table: UsageTable) -> None:
    """Measure CPU time on one thread, with an empty vector cache. Neither side's loading of its models is counted."""
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    model, language = load_model(), language_of(table)
    encoder = load_encoder(model.encoder)
    with tempfile.TemporaryDirectory() as scratch:
        cache, os.environ["KG_CACHE"] = cache_folder(), scratch
        induce(Word("warm", (), (Usage("A warm start."),)), language, model, encoder)
        start = time.process_time()
        for induced in induce_table(table.words, language, model, encoder):
            induced.labels()
        ours = time.process_time() - start
        os.environ["KG_CACHE"] = str(cache)

    lemmas = {word.lemma for word in table.words}
    rows = [row for row in table.table.rows if row["word"] in lemmas]
    texts = [f"{row['gloss']} {row['example']}" if row["period"] == "old" else row["example"] for row in rows]
    stock = 0.0
    for name in member_names(MODELS):
        original = SentenceTransformer(name, device="cpu")
        original.encode(texts[:2])
        start = time.process_time()
        original.encode(texts)
        stock += time.process_time() - start
    print(f"{table.file.name}, {len(rows)} rows: auto {ours:.1f} s, stock encoding {stock:.1f} s, {stock / ours:.1f}x")


if __name__ == "__main__":
    main()
