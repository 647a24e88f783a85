"""Measures the sense inducers' quality, and the default's speed beside encoding with the paper's stock models.

    python -m benchmarks.senses [--full]

By default: the speed, on a sample of words, and the quality on German and on held-out words of WordNet.
`--full` adds the paper's methods and the default's cross-validation on AXOLOTL, in about ten minutes.
"""

import os
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from align.encoders.models import member_names
from align.encoders.runtime import load_encoder
from align.senses.inducer import induce
from align.senses.methods import encoder_on_all_cores, labellers, language_of
from align.senses.model import load_model
from align.senses.paper import MODELS
from align.senses.scores import COLUMNS, SenseScores, labels_in, most_frequent_sense, score
from align.senses.training import train
from benchmarks import wordnet_usages
from ingest.batching import sample_evenly
from ingest.storage.cache import cache_folder
from ingest.tables.usages import Usage, UsageTable, Word, read_usage_table

ROOT = Path(__file__).resolve().parents[1]
AXOLOTL = ROOT.parent / "shared" / "sets" / "axolotl"
GERMAN = ROOT / "tests" / "align" / "senses" / "data" / "german.tsv"
TIMED_WORDS, MAX_ROWS = 20, 30
"""Words with more rows are not timed: the default reads only some of their old examples, which would flatter it."""


def main() -> None:
    full = "--full" in sys.argv
    print(f"{'table':22} {'method':24}", *(f"{column:>8}" for column in COLUMNS))
    with tempfile.TemporaryDirectory() as scratch:
        unfitted = [GERMAN]
        if wordnet_usages.WORDNET.is_dir():
            unfitted.append(Path(scratch) / "wordnet-held-out.tsv")
            wordnet_usages.write_table(unfitted[-1], held_out=True)
        for file in unfitted:
            compare(read_usage_table(file), ["merge", "auto"] if full else ["auto"])
        if not AXOLOTL.is_dir():
            sys.exit(f"{AXOLOTL} is absent")
        if full:
            wordnet_usages.write_table(english := Path(scratch) / "wordnet.tsv")
            cross_validate(read_usage_table(english))
    for language in ("fi", "ru"):
        table = read_usage_table(AXOLOTL / f"axolotl.dev.{language}.tsv")
        rows = Counter(row["word"] for row in table.table.rows)
        words = sample_evenly([word for word in table.words if rows[word.lemma] <= MAX_ROWS], TIMED_WORDS)
        time_both(replace(table, words=tuple(words)))


def compare(table: UsageTable, methods: list[str]) -> None:
    truth = labels_in(table, table)
    report(table, "one sense a word", score(table.words, truth, [most_frequent_sense(word) for word in table.words]))
    for method in methods:
        induced, threshold = labellers(table, method)
        report(table, method, score(table.words, truth, [labeller(threshold) for labeller in induced]))


def cross_validate(english: UsageTable) -> None:
    """Cross-validate on the tables that the shipped weights were fitted to."""
    tables = [read_usage_table(AXOLOTL / f"axolotl.{name}.tsv") for name in ("dev.fi", "train.ru", "dev.ru")]
    for table in tables[::2]:
        compare(table, ["greedy", "merge"])
    name = load_model().encoder
    tables.append(english)
    _, scores = train([(language_of(table), table) for table in tables], encoder_on_all_cores(name), name, "")
    for table, own in zip(tables, scores, strict=True):
        report(table, "auto, cross-validated", own)


def report(table: UsageTable, method: str, scores: SenseScores) -> None:
    print(f"{table.file.name:22} {method:24}", *(f"{cell:>8}" for cell in scores.cells()), flush=True)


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
        for word in table.words:
            induce(word, language, model, encoder).labels()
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
