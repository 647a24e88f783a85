"""Linking quality on the labelled sets, cross-validated by headword; with `--fit`, the bundled weights too.

Each fold's links go through the rest of a build, so the scores are those of `kg evaluate links` on unseen words.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from align.alignment import align
from align.encoders.protocol import DEFAULT_MODEL
from align.links.agreement import pool_with_counterparts
from align.links.batch import CandidateBatch
from align.links.evaluation import Outcome, f1_interval, score_links
from align.links.examples import Label, LinkExamples, link_examples
from align.links.fitting import BORROWED_WEIGHT, fit_linker, fit_sum
from align.links.linker import decide
from align.links.model import BUNDLED, Linker, save_linker
from align.links.screening import CHEAP_FEATURES, Screen, save_screen, screened
from align.records import SURE, Counterpart, Link
from align.scoring.folds import FOLDS, fold_of
from benchmarks.namesakes import britannica_pages, namesake_cases
from benchmarks.shared import BRITANNICA, ENCYCLOPEDIAS, LINKED, OWN_LINKS, SETS
from ingest.records import DivisionKey
from ingest.tables.gold import GoldLink, read_gold
from ingest.tei.inputs import find_works
from ingest.text.spelling import name_key
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.source import PageSource
from kg.pipeline.kinds import decide_kinds
from kg.pipeline.linking import batches_by_word, with_candidates
from kg.pipeline.matching import match_editions
from kg.pipeline.methods import Method, revision_of
from kg.pipeline.reading import ReadEdition, read_edition
from kg.pipeline.runner import Runner

OWN, OWN_ASIDE, NAMESAKES = "own", "own, aside", "namesakes"
"""The project's further rows of britannica, of which a third was set aside, and the cases made from its pages."""
NAMESAKE_CASES = 1500
COMMAND = "python -m benchmarks.links --fit"
WEIGHTS = dict.fromkeys(ENCYCLOPEDIAS, 2.0) | {"webster": 3.0, NAMESAKES: 0.15}
"""Whole historical articles are what users bring, and Webster is the only English dictionary.

The rest of a lead is only somewhat like an article.
"""
CONFIDENCE_BANDS = (0.0, 0.6, 0.7, 0.8, SURE, 0.97, 1.01)


@dataclass(frozen=True)
class LabelledSet:
    name: str
    editions: list[ReadEdition]
    counterparts: list[Counterpart]
    gold: dict[DivisionKey, GoldLink]
    unscreened: list[CandidateBatch]
    batches: list[tuple[CandidateBatch, LinkExamples]] = field(default_factory=list)

    @classmethod
    def small(cls, name: str) -> "LabelledSet":
        folder = SETS / name
        editions = [read_edition(work, Runner()) for work in find_works(sorted(folder.glob("*.xml")))]
        language = editions[0].edition.language
        source = open_sources([str(folder / "pages.jsonl")], [language])[language].open()
        return cls.of(name, editions, read_gold(folder / "gold.tsv"), source)

    @classmethod
    def britannica(cls, read: ReadEdition, source: PageSource) -> "LabelledSet":
        """Take the set's rows and the project's together. Only the labelled words are looked up."""
        own = [replace(row, slice=f"{OWN} {row.slice}") for row in read_gold(OWN_LINKS)]
        rows = [*read_gold(BRITANNICA / "gold.tsv"), *own]
        entries = {row.division.entry for row in rows}
        words = {article.divisions[0].word for article in read.articles if article.id in entries}
        articles = [article for article in read.articles if article.divisions[0].word in words]
        return cls.of("britannica", [replace(read, articles=articles)], rows, source)

    @classmethod
    def namesakes(cls, read: ReadEdition, source: PageSource) -> "LabelledSet":
        articles, targets, edited = namesake_cases(britannica_pages(), source, read.edition, NAMESAKE_CASES)
        rows = [GoldLink(article.divisions[0].key, targets[article.id]) for article in articles]
        return cls.of(NAMESAKES, [replace(read, articles=articles)], rows, edited)

    @classmethod
    def of(cls, name: str, editions: list[ReadEdition], rows: list[GoldLink], source: PageSource) -> "LabelledSet":
        runner, method = Runner(), Method.choose()
        language = editions[0].edition.language
        gold = {row.division: row for row in rows}
        kinds = decide_kinds(editions, method, runner)
        batches = [
            with_candidates(articles, source, read.edition.year, method)
            for read in editions
            for articles in batches_by_word(read.articles, kinds)[language]
        ]
        articles = [article for read in editions for article in read.articles]
        counterparts = match_editions([read.edition for read in editions], articles, kinds, method, runner)
        return cls(name, editions, counterparts, gold, batches)

    @property
    def labels(self) -> dict[DivisionKey, Label]:
        return {key: Label(row.target) for key, row in self.gold.items()}

    def after_screening(self) -> "LabelledSet":
        kept = [screened(batch) for batch in self.unscreened]
        return replace(self, batches=[(batch, link_examples(batch, self.labels)) for batch in kept])

    def outcomes(self, links: Sequence[Link]) -> list[Outcome]:
        articles = [article for read in self.editions for article in read.articles]
        links = pool_with_counterparts(links, self.counterparts, articles)
        final = align([read.edition for read in self.editions], articles, links, self.counterparts).links
        headwords = {division.key: article.headword for article in articles for division in article.divisions}
        labelled = (link for link in final if link.division in self.gold)
        return [Outcome(self.gold[link.division], link, headwords[link.division]) for link in labelled]


def folds_of(batch: CandidateBatch) -> np.ndarray:
    words = (article.divisions[0].word for article in batch.articles)
    return np.array([fold_of(name_key(word, "und")) for word in words])


def fit_screen(sets: Sequence[LabelledSet]) -> Screen:
    """Fit on all rows at once: eight numbers cannot learn thousands of rows by heart.

    The cases from namesakes are left out, since their right pages have qualifiers far more often than real ones.
    """
    general, with_vectors = [], []
    for labelled in (one for one in sets if one.name != NAMESAKES):
        for batch in labelled.unscreened:
            weight = WEIGHTS.get(labelled.name, 1)
            if batch.word_vectors:
                with_vectors.append(weighted(link_examples(batch, labelled.labels, CHEAP_FEATURES), weight))
                batch, weight = copy(batch), weight * BORROWED_WEIGHT
                batch.word_vectors = None
            general.append(weighted(link_examples(batch, labelled.labels, CHEAP_FEATURES), weight))
    return Screen(*(fit_sum(LinkExamples.concatenate(parts), CHEAP_FEATURES) for parts in (general, with_vectors)))


def weighted(examples: LinkExamples, weights: np.ndarray | float) -> LinkExamples:
    return replace(examples, sample_weights=examples.sample_weights * weights)


def fit(sets: Sequence[LabelledSet], kept: Callable[[LabelledSet, CandidateBatch], np.ndarray | bool]) -> Linker:
    parts = [
        weighted(examples, kept(labelled, batch) * WEIGHTS.get(labelled.name, 1))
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


def with_own_rows_apart(outcomes: dict[str, list[Outcome]]) -> dict[str, list[Outcome]]:
    apart: dict[str, list[Outcome]] = {"britannica": [], OWN: [], OWN_ASIDE: []}
    for one in outcomes["britannica"]:
        is_aside = fold_of(f"aside{one.headword}", 3) == 0
        apart["britannica" if not one.gold.slice.startswith(OWN) else OWN_ASIDE if is_aside else OWN].append(one)
    return outcomes | apart


def report(outcomes: dict[str, list[Outcome]]) -> None:
    pooled = [one for name in ENCYCLOPEDIAS for one in outcomes[name]]
    print(f"{'':14} rows links precision recall    F1  95% interval  candidate recall  right at {SURE} or more")
    for name, of_set in (outcomes | {"encyclopedia": pooled}).items():
        score, sure, (low, high) = score_links(of_set), score_links(of_set, SURE), f1_interval(of_set)
        found = sum(one.was_candidate for one in of_set) / score.true
        figures = f"{score.precision:10.3f}{score.recall:7.3f}{score.f1:6.3f}  {low:.2f} to {high:.2f}{found:18.3f}"
        print(f"{name:14}{score.rows:5}{score.true:6}{figures}  {sure.right} of {sure.made}")


def report_calibration(name: str, outcomes: Sequence[Outcome]) -> None:
    print(f"\n{name}: confidence, links, their mean confidence, share right")
    for low, high in pairwise(CONFIDENCE_BANDS):
        if band := [one for one in outcomes if one.link.target and low <= one.link.confidence < high]:
            stated, right = np.mean([(one.link.confidence, one.is_right) for one in band], axis=0)
            print(f"from {low:.2f}{len(band):6}{stated:7.3f}{right:7.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="fit on all sets, and replace the bundled weights")
    parser.add_argument("--index", default=str(BRITANNICA / "pages"), help="an index of britannica's pages")
    arguments = parser.parse_args()
    if not SETS.is_dir():
        sys.exit("Skipped: the labelled sets in ../shared are absent.")
    read = read_edition(find_works(sorted(BRITANNICA.glob("*.xml")))[0], Runner())
    source = open_sources([arguments.index], ["en"])["en"].open()
    sets = [LabelledSet.britannica(read, source), LabelledSet.namesakes(read, source), *map(LabelledSet.small, LINKED)]
    if arguments.fit:
        save_screen(fit_screen(sets), COMMAND)
    sets = [labelled.after_screening() for labelled in sets]
    if arguments.fit:
        linker = replace(fit(sets, lambda *_: True), model_revision=revision_of(DEFAULT_MODEL))
        save_linker(linker, BUNDLED, COMMAND)
    outcomes = with_own_rows_apart(by_headword(sets))
    report(outcomes)
    report_calibration("britannica", outcomes["britannica"])
    report_calibration("own rows", outcomes[OWN] + outcomes[OWN_ASIDE])


if __name__ == "__main__":
    main()
