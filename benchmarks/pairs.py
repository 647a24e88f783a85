"""Pair F1 of concepts, cross-validated by headword, beside the paper's cluster merging; and the cost of each step.

`python -m benchmarks.pairs --fit` first writes the matcher's weights anew.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace

import kg
from align.alignment import align
from align.counterparts import paper
from align.counterparts.fitting import PairExample, fit_matcher
from align.counterparts.matcher import BUNDLED, Matcher, compare
from align.counterparts.proposals import propose
from align.encoders.runtime import load_encoder
from align.kinds.model import kinds_of_divisions
from align.links.evaluation import Outcome, score_links
from align.records import Alignment, Counterpart, Link
from align.scoring.folds import FOLDS, fold_of
from align.scoring.model_files import write_model
from align.scoring.scores import Score
from benchmarks.pair_data import LABELS, SETS, halved, other_german_works, proposals_of, sources, works
from ingest.records import Division, DivisionKey
from ingest.tables.gold import GoldPair, read_gold, read_pairs
from ingest.tables.reading import read_table
from ingest.text.spelling import name_key
from kg.pipeline.runner import without_cycle_collection

NAMES = ("de", "en")


def fold(division: Division) -> int:
    """Assign a fold by the start of the word, so that its other spellings mostly fall with it."""
    return fold_of(name_key(division.word, "und")[:5])


def fit_without_each_fold(examples: Sequence[PairExample]) -> list[Matcher]:
    return [fit_matcher([one for one in examples if k not in map(fold, one.divisions)]) for k in range(FOLDS)]


def concepts(name: str, links: Sequence[Link], counterparts: Sequence[Counterpart]) -> dict[DivisionKey, Hashable]:
    return concept_by_division(align(*works(name), links, counterparts))


def concept_by_division(alignment: Alignment) -> dict[DivisionKey, Hashable]:
    return {key: concept.divisions[0] for concept in alignment.concepts for key in concept.divisions}


def linker_links(name: str) -> list[Link]:
    """Get a build's links as they were before counterparts passed any on."""
    with tempfile.TemporaryDirectory() as folder:
        graph = kg.build(sorted((SETS / name).glob("*.xml")), folder, wikipedia=SETS / name / "pages.jsonl")
        links = [decision.link for decision in graph.notes.links()]
    return [replace(link, target=None, method="auto", via=None) if link.via else link for link in links]


def score_pairs(pairs: Sequence[GoldPair], concept_of: Mapping[DivisionKey, Hashable]) -> Score:
    return Score.of([pair.same for pair in pairs], [concept_of[pair.one] == concept_of[pair.other] for pair in pairs])


def cross_validated(name: str, pairs: Sequence[GoldPair], by_fold: Sequence[dict[DivisionKey, Hashable]]) -> Score:
    """Each pair is judged by a model that saw no pair with its later headword."""
    folds = {division.key: fold(division) for article in works(name)[1] for division in article.divisions}
    held_out = [(pair, by_fold[folds[pair.other]]) for pair in pairs]
    joined = [concept_of[pair.one] == concept_of[pair.other] for pair, concept_of in held_out]
    return Score.of([pair.same for pair in pairs], joined)


def show(label: str, score: Score) -> None:
    print(
        f"  {label:58} F1 {score.f1:.3f}  precision {score.precision:.3f}  recall {score.recall:.3f}  of {score.rows}"
    )


def report_matcher(name: str, models: Sequence[Matcher]) -> None:
    proposals, links = proposals_of(*works(name)), linker_links(name)
    found = [compare(proposals, model) for model in models]
    for label, given in (("without Wikipedia", []), ("with Wikipedia", links)):
        by_fold = [concepts(name, given, counterparts) for counterparts in found]
        show(f"auto, {label}", cross_validated(name, read_pairs(SETS / name / "pairs.tsv"), by_fold))
        further = read_pairs(LABELS / f"pairs-{name}.tsv")
        for kind, within in (("across editions", False), ("stubs", True)):
            if pairs := [pair for pair in further if (pair.one.edition == pair.other.edition) == within]:
                show(f"  further pairs, {kind}", cross_validated(name, pairs, by_fold))
    for label, given in (("as linked", links), ("passed on", align(*works(name), links, compare(proposals)).links)):
        link_of = {link.division: link for link in given}
        outcomes = [Outcome(gold, link_of[gold.division]) for gold in read_gold(SETS / name / "gold.tsv")]
        show(f"links, {label}", score_links(outcomes))


def report_unfitted() -> None:
    """Score the bundled weights on pairs outside their fit. The features too were chosen without those set aside."""
    others = other_german_works()
    for (editions, articles), tables in (
        (works("de"), ("de-overlap", "de-overlap-aside")),
        ((others.editions, others.articles), ("de-others-aside",)),
        (works("en"), ("en-aside",)),
    ):
        alignment = align(editions, articles, [], compare(proposals_of(editions, articles)))
        for table in tables:
            show(table, score_pairs(read_pairs(LABELS / f"pairs-{table}.tsv"), concept_by_division(alignment)))


def report_baselines(name: str) -> None:
    pairs = read_pairs(SETS / name / "pairs.tsv")
    words = {division.key: division.word for article in works(name)[1] for division in article.divisions}
    show("same word", score_pairs(pairs, words))
    asked = {words[pair.other] for pair in pairs}
    histories = [history for history in paper.histories(*works(name)) if history[0][0].division.word in asked]
    for method, encoder, thresholds in (
        ("lesk", None, (0.0, 0.01, 0.05, 0.1, 0.2)),
        ("sbert", load_encoder(), (0.1, 0.2, 0.3, 0.4, 0.5)),
    ):
        for threshold in thresholds:
            counterparts = paper.merge_histories(histories, encoder, threshold)
            show(f"cluster merging, {method}, at {threshold}", score_pairs(pairs, concepts(name, [], counterparts)))


def report_false_merges(models: Sequence[Matcher]) -> None:
    for name, number in (("de", 1), ("en", 1), ("pauly", 0)):
        source = halved(name, number)
        folds = {article.divisions[0].key: fold(article.divisions[0]) for article in source.articles}
        proposals = proposals_of(source.editions, source.articles)
        false = sum(
            folds[pair.later] == k and pair.earlier.edition != pair.later.edition
            for k, model in enumerate(models)
            for pair in compare(proposals, model)
            if source.label(pair.earlier, pair.later) is False
        )
        print(f"{source.name}: {false} false counterparts among {len(source.articles)} articles")


def report_statuses() -> None:
    """The table holds a random sample of statuses in later editions, each model-labelled as right or wrong."""
    senses = align(*works("en"), [], compare(proposals_of(*works("en")))).senses
    now = {key: dict(sense.statuses)[key.edition] for sense in senses for key in sense.divisions}
    rows = read_table(LABELS / "senses-en.tsv", ("edition", "entry", "number", "status", "right")).rows
    for status in ("novel", "old"):
        read = [row for row in rows if row["status"] == status]
        same = [row for row in read if now.get(DivisionKey(row["edition"], row["entry"], int(row["number"]))) == status]
        print(f"{status}: {sum(row['right'] == '1' for row in same)} right of {len(same)} that are still marked so")


@without_cycle_collection()
def report_speed() -> None:
    def cost(step: Callable[[], object], count: int) -> str:
        start = time.process_time()
        step()
        return f"{(time.process_time() - start) / count * 1e6:.0f} µs"

    editions, articles = works("en")
    kinds = kinds_of_divisions([division for article in articles for division in article.divisions])
    proposals = propose(editions, articles, kinds)
    counterparts = compare(proposals)
    pairs = sum(len(proposal.earlier) * len(proposal.later) for proposal in proposals)
    print(f"propose {cost(lambda: propose(editions, articles, kinds), len(articles))} an article")
    print(f"compare {cost(lambda: compare(proposals), pairs)} a pair, {pairs / len(articles):.1f} pairs an article")
    print(f"align {cost(lambda: align(editions, articles, [], counterparts), len(kinds))} a division")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="write the weights first")
    refit = parser.parse_args().fit
    examples = [example for source in sources() for example in source.examples()]
    if refit:
        write_model(BUNDLED, fit_matcher(examples, "python -m benchmarks.pairs --fit"))
    print("pairs that the weights were not fitted on")
    report_unfitted()
    models = fit_without_each_fold(examples)
    for name in NAMES:
        print(name)
        report_matcher(name, models)
        report_baselines(name)
    report_false_merges(models)
    report_statuses()
    report_speed()


if __name__ == "__main__":
    main()
