"""Compares the int8 runtime and the static vectors with stock sentence-transformers, in speed and in what they find.

    python -m benchmarks.encoder [MODEL]

Times are CPU times on one thread, with an empty vector cache.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.metrics import roc_auc_score

from align.encoders.models import converted
from align.encoders.originals import fetch, loadable
from align.encoders.protocol import DEFAULT_MODEL, Vectors
from align.encoders.static import StaticEncoder
from align.encoders.transformer import TransformerEncoder
from benchmarks.shared import SETS
from ingest.tables.reading import read_table
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.wikipedia.titles import split_title

TOKEN_LIMITS = (128, 64, 48, 32)
MAX_CHARACTERS = 1000
STARTUP_SCRIPT = """
import sys, time, psutil
from align.encoders.runtime import load_encoder
encoder = load_encoder(sys.argv[1])
known = time.process_time()
encoder.encode([str(time.time())])
memory = psutil.Process().memory_info().rss / 1e6
print(f"New process: identity after {known:.2f} s, first vector after {time.process_time():.2f} s, {memory:.0f} MB")
"""

Encode = Callable[[Sequence[str]], Vectors]


@dataclass(frozen=True, slots=True)
class RankingTask:
    text: str
    right: str
    pages: list[str]


def entry_texts(name: str) -> dict[tuple[str, str], str]:
    readings = map(read_work, find_works(sorted((SETS / name).glob("*.xml"))))
    return {(read.edition.id, entry.id): entry.text[:MAX_CHARACTERS] for read in readings for entry in read.entries}


def leads(name: str) -> dict[str, str]:
    pages = map(json.loads, (SETS / name / "pages.jsonl").read_bytes().splitlines())
    return {page["title"]: page["text"][:MAX_CHARACTERS] for page in pages}


def ranking_tasks(name: str, among_namesakes: bool) -> Iterator[RankingTask]:
    """Let each linked article choose among the pages of its name, or else among all of the set's linked pages."""
    texts, pages = entry_texts(name), leads(name)
    rows = [row for row in read_table(SETS / name / "gold.tsv", ["target"]).rows if row["target"] in pages]
    namesakes = defaultdict(list)
    for title, lead in pages.items():
        namesakes[split_title(title)[0]].append(lead)
    linked = sorted({pages[row["target"]] for row in rows})
    for row in rows:
        candidates = namesakes[split_title(row["target"])[0]] if among_namesakes else linked
        if len(candidates) > 1:
            yield RankingTask(texts[row["edition"], row["entry"]], pages[row["target"]], candidates)


def pairs(name: str) -> list[tuple[str, str, bool]]:
    texts, rows = entry_texts(name), read_table(SETS / name / "pairs.tsv", ["same"]).rows
    return [
        (texts[row["edition_a"], row["entry_a"]], texts[row["edition_b"], row["entry_b"]], row["same"] == "1")
        for row in rows
    ]


def accuracy(task: list[RankingTask], vector: dict[str, Vectors]) -> float:
    chosen = (max(choice.pages, key=lambda page: vector[choice.text] @ vector[page]) == choice.right for choice in task)
    return sum(chosen) / len(task)


def pair_auc(task: list[tuple[str, str, bool]], vector: dict[str, Vectors]) -> float:
    return float(roc_auc_score([same for *_, same in task], [vector[one] @ vector[other] for one, other, _ in task]))


def encoders(model: str) -> Iterator[tuple[str, Encode]]:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    with loadable(fetch(model)) as folder:
        stock = SentenceTransformer(str(folder), device="cpu")
    stock.max_seq_length = TOKEN_LIMITS[0]
    converted(model, "static")
    ours = converted(model, "transformer")
    with tempfile.TemporaryDirectory() as empty:
        os.environ["KG_CACHE"] = empty
        yield f"stock, {TOKEN_LIMITS[0]} tokens", partial(stock.encode, normalize_embeddings=True)
        for length in TOKEN_LIMITS:
            yield f"int8, {length} tokens", TransformerEncoder(ours, length, threads=1).encode
        yield "static", StaticEncoder(ours).encode


def main(model: str = DEFAULT_MODEL) -> None:
    converted(model, "transformer")
    subprocess.run([sys.executable, "-c", STARTUP_SCRIPT, model], check=True)
    static = StaticEncoder(converted(model))
    static.encode(["ready"])
    openings = [text[:150] for name in ("de", "en") for text in [*entry_texts(name).values(), *leads(name).values()]]
    for state in ("new", "known"):
        start = time.process_time()
        static.encode(openings)
        print(f"Static, 150 characters, {state} words: {(time.process_time() - start) / len(openings) * 1e6:.0f} µs")

    linking = {name: list(ranking_tasks(name, name not in ("de", "en"))) for name in ("webster", "mwsa-de", "de", "en")}
    pairing = {name: pairs(name) for name in ("de", "en")}
    articles = {text for task in pairing.values() for pair in task for text in pair[:2]}
    articles |= {text for name in ("de", "en") for choice in linking[name] for text in (choice.text, choice.right)}
    everything = {text for task in linking.values() for choice in task for text in (choice.text, *choice.pages)}
    timed, glosses = sorted(articles), sorted(everything - articles)

    columns = [*(f"{name} ({len(task)})" for name, task in linking.items()), *(f"pairs {name}" for name in pairing)]
    print(f"\n{len(timed)} articles and leads are timed. Accuracy of the nearest page; AUC on pairs.\n")
    print(f"| encoder | ms a text | ratio | cosine | {' | '.join(columns)} |\n" + "| --- " * (4 + len(columns)) + "|")
    baseline = None
    for name, encode in encoders(model):
        vector = dict(zip(glosses, encode(glosses), strict=True))
        start = time.process_time()
        rows = encode(timed)
        seconds = time.process_time() - start
        baseline = baseline or (seconds, rows)
        vector |= zip(timed, rows, strict=True)
        cosine = "" if name == "static" else f"{np.mean((rows * baseline[1]).sum(axis=1)):.3f}"
        scores = [accuracy(task, vector) for task in linking.values()]
        scores += [pair_auc(task, vector) for task in pairing.values()]
        cells = [name, f"{seconds / len(timed) * 1e3:.2f}", f"{baseline[0] / seconds:.1f}", cosine]
        print(f"| {' | '.join(cells + [f'{score:.3f}' for score in scores])} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
