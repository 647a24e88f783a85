"""Trains the bundled English word vectors, contrastively, on pairs of texts about one thing.

Needs `../shared`, and Debian's dict-gcide and wordnet-base. Each word starts as what a small transformer makes of it.
The first round has the pairs that cost nothing: the two parts of a lead or an article, and a name with its definition.
The second adds old texts with the modern pages that they surely match. No labelled headword is among those.
"""

import csv
import random
import re
import runpy
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from sklearn.decomposition import PCA

from align.encoders.protocol import Vectors, l2_normalise
from align.encoders.static import position_weights
from align.encoders.word_vectors import WORD, Vocabulary, WordVectors, file_of, save_word_vectors
from align.links.subjects import ASIDE
from benchmarks.namesakes import britannica_pages
from benchmarks.shared import BRITANNICA, OWN_LINKS, SETS, SHARED
from ingest.tei.inputs import find_works
from ingest.text.stems import stem_of
from ingest.wikipedia.keys import is_recent
from ingest.wikipedia.titles import split_title
from kg.pipeline.reading import read_edition
from kg.pipeline.runner import Runner

BASE = "sentence-transformers/all-MiniLM-L6-v2"
WORDS, WIDTH = 32_000, 96
EPOCHS, BATCH, LEARNING_RATE, SCALE = 2, 512, 0.01, 12
HALF_WEIGHT_RANK = 300
RECENT_SHARE = 0.1
"""Most of Wikipedia is on athletes, films and the like, of which this share is enough to learn from."""
OLD_TEXT_WEIGHT = 5
MATCH_COSINE, MATCH_REPEATS = 0.45, 3
CHARACTERS = 400
SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.;]) ")
NUMBERED_SENSE = re.compile(r" \d+\. ")
ETYMOLOGY = re.compile(r"\[[^]]*\]")

Pair = tuple[str, str]


class Text(NamedTuple):
    name: str
    description: str


def modern_texts(glosses: Iterable[dict]) -> list[Text]:
    sample = random.Random(0)
    pages = britannica_pages()
    kept = [page for page in pages if not is_recent(page.title, page.text) or sample.random() < RECENT_SHARE]
    leads = [Text(split_title(page.title)[0], ASIDE.sub("", page.text)[:CHARACTERS]) for page in kept]
    return leads + [Text(split_title(gloss["title"])[0], gloss["text"].partition('"')[0]) for gloss in glosses]


def old_texts(entries: Iterable[tuple[str, str]]) -> list[Text]:
    articles = read_edition(find_works(sorted(BRITANNICA.glob("*.xml")))[0], Runner()).articles
    divisions = (division for article in articles for division in article.divisions if not division.see)
    texts = [Text(division.word, f"{division.qualifier} {division.opening}"[:CHARACTERS]) for division in divisions]
    for headword, body in entries:
        senses = NUMBERED_SENSE.split(ETYMOLOGY.sub("", body))
        texts += [Text(headword, sense[: CHARACTERS // 2]) for sense in senses[1:] or senses]
    return texts


def commonest_words(modern: Sequence[Text], old: Sequence[Text]) -> list[str]:
    """List the commonest stems, each as its commonest word."""
    counts = Counter()
    for texts, weight in ((modern, 1), (old, OLD_TEXT_WEIGHT)):
        found = Counter(word for text in texts for word in WORD.findall(" ".join(text).lower()))
        counts.update({word: weight * count for word, count in found.items()})
    word_of, stem_counts = {}, Counter()
    for word, count in counts.most_common():
        word_of.setdefault(stem := stem_of(word, "en"), word)
        stem_counts[stem] += count
    return [word_of[stem] for stem, _ in stem_counts.most_common(WORDS)]


def initial_table(words: Sequence[str]) -> Vectors:
    encoded = SentenceTransformer(BASE, device="cpu").encode(words, batch_size=512)
    ranks = np.arange(1, len(words) + 1)[:, None]
    directions = l2_normalise(PCA(WIDTH, whiten=True, random_state=0).fit_transform(encoded))
    return np.asarray(directions * ranks / (ranks + HALF_WEIGHT_RANK), np.float32)


def without_name(text: Text) -> str:
    name_words = text.name.lower().split()
    return " ".join(word for word in text.description.split() if word.lower().strip(",.") not in name_words)


def free_pairs(texts: Iterable[Text]) -> Iterator[Pair]:
    for text in texts:
        description = without_name(text)
        first, *rest = SENTENCE_END.split(description, 1)
        yield from ((first, remainder) for remainder in rest)
        if " " not in text.name:
            yield text.name, description


def sure_matches(old: Sequence[Text], modern: Sequence[Text], vectors: WordVectors) -> Iterator[Pair]:
    """Pair the texts under one name that are each other's nearest, and near."""
    labelled = labelled_headwords()
    old_by_name, modern_by_name = defaultdict(list), defaultdict(list)
    for texts, by_name in ((old, old_by_name), (modern, modern_by_name)):
        for text in texts:
            by_name[text.name.lower()].append(without_name(text))
    for name in sorted(old_by_name.keys() & modern_by_name.keys() - labelled):
        earlier, later = old_by_name[name], modern_by_name[name]
        cosines = vectors.encode(earlier) @ vectors.encode(later).T
        for row, column in enumerate(cosines.argmax(axis=1)):
            if cosines[:, column].argmax() == row and cosines[row, column] >= MATCH_COSINE:
                yield earlier[row], later[column]


def labelled_headwords() -> set[str]:
    headwords = set()
    for file in (OWN_LINKS, *(SETS / name / "gold.tsv" for name in ("britannica", "en", "webster"))):
        with file.open(encoding="utf-8") as stream:
            headwords |= {row["headword"].lower() for row in csv.DictReader(stream, delimiter="\t")}
    return headwords


def train(table: Vectors, vocabulary: Vocabulary, pairs: Sequence[Pair]) -> Vectors:
    """Minimise the InfoNCE loss, with the other texts of a batch as negatives."""
    numbered = ((vocabulary.ids(one), vocabulary.ids(other)) for one, other in pairs)
    examples = [pair for pair in numbered if all(pair)]
    weights = torch.nn.Parameter(torch.tensor(table))
    optimiser = torch.optim.SparseAdam([weights], LEARNING_RATE)
    steps = EPOCHS * (len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, steps)

    def encode(texts: Sequence[bytes]) -> torch.Tensor:
        ids = np.frombuffer(b"".join(texts), np.intc)
        lengths = [len(text) // ids.itemsize for text in texts]
        offsets = torch.tensor(np.cumsum(lengths) - lengths)
        by_position = torch.tensor(position_weights(lengths))
        sums = torch.nn.functional.embedding_bag(
            torch.tensor(ids, dtype=torch.long),
            weights,
            offsets,
            mode="sum",
            sparse=True,
            per_sample_weights=by_position,
        )
        return torch.nn.functional.normalize(sums)

    for epoch in range(EPOCHS):
        random.Random(epoch).shuffle(examples)
        for start in range(0, len(examples) - BATCH + 1, BATCH):
            ones, others = zip(*examples[start : start + BATCH], strict=True)
            logits, targets = SCALE * encode(ones) @ encode(others).T, torch.arange(BATCH)
            optimiser.zero_grad()
            sum(torch.nn.functional.cross_entropy(side, targets) for side in (logits, logits.T)).backward()
            optimiser.step()
            schedule.step()
    return weights.detach().numpy()


def main() -> None:
    webster = runpy.run_path(str(SHARED / "tools" / "webster_corpus.py"))
    modern, old = modern_texts(webster["pages"]()), old_texts(webster["entries"]())
    words = commonest_words(modern, old)
    vocabulary, start = Vocabulary(words, "en"), initial_table(words)
    pairs = list(free_pairs([*modern, *old]))
    first_round = WordVectors(vocabulary, train(start, vocabulary, pairs), "")
    matches = list(sure_matches(old, modern, first_round))
    print(f"{len(pairs):,} pairs, and {len(matches):,} old texts with their modern matches")
    table = train(start, vocabulary, pairs + MATCH_REPEATS * matches)
    save_word_vectors(words, table, file_of("en"), "python -m benchmarks.word_vectors")


if __name__ == "__main__":
    main()
