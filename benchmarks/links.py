"""Linking quality on the labelled sets, cross-validated by headword; with `--fit`, the bundled weights too.

Each fold's links go through the rest of a build, so the scores are those of `kg evaluate links` on unseen words.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from align.alignment import align
from align.links.agreement import pool_with_counterparts
from align.links.batch import CandidateBatch
from align.links.evaluation import Outcome, f1_interval, score_links
from align.links.examples import Label, LinkExamples, link_examples
from align.links.fitting import fit_linker
from align.links.linker import decide
from align.links.model import BUNDLED, Linker, save_linker
from align.records import SURE, Counterpart, Link
from align.scoring.folds import FOLDS, fold_of
from benchmarks.crowds import Crowded
from benchmarks.shared import ENCYCLOPEDIAS, LINKED, SETS
from ingest.records import DivisionKey
from ingest.tables.gold import GoldLink, read_gold
from ingest.tei.inputs import find_works
from ingest.text.spelling import name_key
from ingest.wikipedia.arguments import open_sources
from kg.pipeline.kinds import decide_kinds
from kg.pipeline.linking import batches_by_word, with_candidates
from kg.pipeline.matching import match_editions
from kg.pipeline.methods import Method
from kg.pipeline.reading import ReadEdition, read_edition
from kg.pipeline.runner import Runner

CROWDED = ("de, crowded", "en, crowded")
"""The same rows, with ten unrelated namesakes added to each name that has a page."""
WEIGHTS = dict.fromkeys(ENCYCLOPEDIAS, 2.0) | dict.fromkeys(CROWDED, 0.5)
"""Whole historical articles are what users bring, and have only an eighth of the labelled links."""


@dataclass(frozen=True)
class LabelledSet:
    name: str
    editions: list[ReadEdition]
    counterparts: list[Counterpart]
    gold: dict[DivisionKey, GoldLink]
    batches: list[tuple[CandidateBatch, LinkExamples]]

    @classmethod
    def load(cls, name: str) -> "LabelledSet":
        folder = SETS / name.partition(",")[0]
        runner, method = Runner(), Method.choose()
        editions = [read_edition(work, runner) for work in find_works(sorted(folder.glob("*.xml")))]
        language = editions[0].edition.language
        source = open_sources([str(folder / "pages.jsonl")], [language])[language].open()
        if name in CROWDED:
            source = Crowded.of(source, folder / "pages.jsonl", language)
        gold = {row.division: row for row in read_gold(folder / "gold.tsv")}
        labels = {key: Label(row.target) for key, row in gold.items()}
        kinds = decide_kinds(editions, method, runner)
        batches = [
            with_candidates(articles, source, read.edition.year, method)
            for read in editions
            for articles in batches_by_word(read.articles, kinds)[language]
        ]
        articles = [article for read in editions for article in read.articles]
        counterparts = match_editions([read.edition for read in editions], articles, kinds, method, runner)
        return cls(name, editions, counterparts, gold, [(batch, link_examples(batch, labels)) for batch in batches])

    def outcomes(self, links: Sequence[Link]) -> list[Outcome]:
        articles = [article for read in self.editions for article in read.articles]
        links = pool_with_counterparts(links, self.counterparts, articles)
        final = align([read.edition for read in self.editions], articles, links, self.counterparts).links
        return [Outcome(self.gold[link.division], link) for link in final if link.division in self.gold]


def folds_of(batch: CandidateBatch) -> np.ndarray:
    words = (article.divisions[0].word for article in batch.articles)
    return np.array([fold_of(name_key(word, "und")) for word in words])


def fit(sets: Sequence[LabelledSet], kept: Callable[[LabelledSet, CandidateBatch], np.ndarray | bool]) -> Linker:
    parts = [
        replace(
            examples, sample_weights=examples.sample_weights * kept(labelled, batch) * WEIGHTS.get(labelled.name, 1)
        )
        for labelled in sets
        for batch, examples in labelled.batches
    ]
    return fit_linker(LinkExamples.concatenate(parts))


def by_headword(sets: Sequence[LabelledSet]) -> dict[str, list[Outcome]]:
    links: dict[str, list[Link]] = {labelled.name: [] for labelled in sets}
    for fold in range(FOLDS):
        linker = fit(sets, lambda _, batch, fold=fold: folds_of(batch) != fold)
        for labelled in sets:
            for batch, examples in labelled.batches:
                decided = zip(decide(batch, examples.features, linker), folds_of(batch), strict=True)
                links[labelled.name] += [link for link, its_fold in decided if its_fold == fold]
    return {labelled.name: labelled.outcomes(links[labelled.name]) for labelled in sets}


def by_set(sets: Sequence[LabelledSet]) -> dict[str, list[Outcome]]:
    outcomes = {}
    for labelled in sets:
        linker = fit([other for other in sets if other.gold != labelled.gold], lambda *_: True)
        links = [link for batch, examples in labelled.batches for link in decide(batch, examples.features, linker)]
        outcomes[labelled.name] = labelled.outcomes(links)
    return outcomes


def report(title: str, outcomes: dict[str, list[Outcome]]) -> None:
    pooled = [one for name in ENCYCLOPEDIAS for one in outcomes[name]]
    print(f"\n{title}\n{'':14}precision recall    F1  95% interval  F1 without nil-plain")
    for name, of_set in (outcomes | {"encyclopedia": pooled}).items():
        score, (low, high) = score_links(of_set), f1_interval(of_set)
        hard = score_links([one for one in of_set if one.gold.slice != "nil-plain"])
        print(
            f"{name:14}{score.precision:9.3f}{score.recall:7.3f}{score.f1:6.3f}  {low:.2f} to {high:.2f}{hard.f1:8.3f}"
        )
    for names in (("de",), ("en",), ("de", "en")):
        sure = score_links([one for name in names for one in outcomes[name]], SURE)
        print(
            f"{' and '.join(names)}, confidence {SURE} or more: {sure.right} of {sure.made} right, of {sure.true} true"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="fit on all sets, and replace the bundled weights")
    arguments = parser.parse_args()
    if not SETS.is_dir():
        sys.exit("Skipped: the labelled sets in ../shared are absent.")
    sets = [LabelledSet.load(name) for name in (*LINKED, *CROWDED)]
    if arguments.fit:
        save_linker(fit(sets, lambda *_: True), BUNDLED, "python -m benchmarks.links --fit")
    report("Cross-validated by headword", by_headword(sets))
    report("With each set left out of fitting", by_set(sets))


if __name__ == "__main__":
    main()
