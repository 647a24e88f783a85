"""Measures how well the editions' own usages check the claims of new and lost meanings.

    python -m benchmarks.meanings              the verdicts on the labelled claims, and the check's cost
    python -m benchmarks.meanings --fit        fits the weights first
    python -m benchmarks.meanings --draw SEED  prints claims to label and hold out

The labels are model-labelled. A claim is false if `using` lists any article: these use the word in the meaning.
Claims that the weights were fitted to are scored by cross-validation over words. The dictionaries need Debian's
`dict-gcide` and `wordnet-base`.
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from align.alignment import align
from align.arrays import Values
from align.encoders.static import load_static
from align.history.disputes import Dispute
from align.history.verdicts import (
    FORMAT,
    WEIGHTS,
    CheckedClaim,
    UsageModel,
    can_be_judged,
    check_dispute,
    load_usage_model,
    usage_features,
    verdict_on,
)
from align.scoring.fitting import Prior, fit_logistic_regression
from align.scoring.folds import FOLDS, fold_of
from align.scoring.model_files import write_model
from benchmarks.shared import BRITANNICA, SETS, SHARED
from ingest.records import DivisionKey
from ingest.tei.inputs import find_works
from kg.pipeline.kinds import decide_kinds
from kg.pipeline.matching import match_editions
from kg.pipeline.methods import Method
from kg.pipeline.reading import read_editions
from kg.pipeline.runner import Runner, without_cycle_collection

LABELS = Path(__file__).with_name("labels") / "meanings.tsv"
WHOLE_1810 = BRITANNICA / "Britannica-1810.xml"
WORKS = {
    "whole 1810": [SETS / "en" / "Britannica-1771.xml", WHOLE_1810],
    "de": sorted((SETS / "de").glob("*.xml")),
    "en": sorted((SETS / "en").glob("*.xml")),
}
DICTIONARIES, HELD_OUT = "dictionaries", "held out"
WEBSTER_STEPS = {DICTIONARIES: 10, HELD_OUT: 7}
"""These sets have every tenth and every seventh entry of Webster."""
DRAWN = {"refuted": 30, "confirmed": 15}
"""Of the held-out words that no fitted label has, up to so many claims with each verdict are drawn."""
L2_PENALTY = 3.0


class LabelledClaim(NamedTuple):
    word: str
    sense: DivisionKey
    dispute: Dispute
    features: dict[str, Values]
    has_meaning: Values
    """This has a truth value for each usage."""


@without_cycle_collection()
def disputes_of(files: Sequence[Path]) -> list[Dispute]:
    """Align the works without Wikipedia, and print how much of that time the disputes take."""
    runner, method, start = Runner(), Method.choose(has_wikipedia=False), time.process_time()
    disputes, seconds = list[Dispute](), list[float]()
    encoder = load_static()
    encoder.encode(["A build has loaded the model by now."])

    def collect(found: Iterable[Dispute]) -> list[CheckedClaim]:
        started = time.process_time()
        for dispute in found:
            disputes.append(dispute)
            usage_features(dispute, encoder)
        seconds.append(time.process_time() - started)
        return []

    read = read_editions(find_works([str(file) for file in files]), runner)
    editions, articles = [one.edition for one in read], [article for one in read for article in one.articles]
    kinds = decide_kinds(read, method, runner)
    align(editions, articles, [], match_editions(editions, articles, kinds, method, runner), (), kinds, collect)
    claims = sum(len(dispute.claimed) for dispute in disputes)
    print(f"{len(articles):,} articles, {claims:,} claims: {sum(seconds):.2f} of {time.process_time() - start:.1f} s")
    return disputes


def dictionary_disputes(works: str) -> list[Dispute]:
    """Set the Britannica beside Easton and a part of Webster, whose many fine senses are the hardest case."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, str(SHARED / "tools" / "webster_corpus.py"), folder, str(WEBSTER_STEPS[works])]
        subprocess.run(command, check=True, stdout=sys.stderr)
        return disputes_of([WHOLE_1810, SETS / "easton" / "Easton-1897.xml", Path(folder) / "Webster-1913.xml"])


def labelled(works: str, disputes: Sequence[Dispute]) -> Iterator[LabelledClaim]:
    """Yield the labelled claims that are still made."""
    dispute_of = {(sense, dispute.edition): dispute for dispute in disputes for sense in dispute.claimed}
    with LABELS.open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream, delimiter="\t"):
            sense = DivisionKey(row["edition"], row["entry"], int(row["number"]))
            if row["works"] == works and (dispute := dispute_of.get((sense, row["against"]))):
                has_meaning = np.array([usage.source in row["using"].split() for usage in dispute.usages])
                yield LabelledClaim(
                    row["word"], sense, dispute, usage_features(dispute, load_static())[sense], has_meaning
                )


def fit(claims: Sequence[LabelledClaim]) -> UsageModel:
    """Fit non-negative weights. A claim counts by the root of its number of usages."""
    claims = [claim for claim in claims if can_be_judged(claim.sense, claim.dispute)]
    names = list(claims[0].features)
    features = np.vstack([np.column_stack(list(claim.features.values())) for claim in claims])
    labels = np.hstack([claim.has_meaning for claim in claims])
    counts = np.array([len(claim.has_meaning) for claim in claims])
    scales = features.std(axis=0)
    prior = Prior(np.zeros(len(names)), L2_PENALTY, [True] * len(names))
    weights, bias = fit_logistic_regression(features / scales, labels, np.repeat(counts**-0.5, counts), prior)
    by_name = dict(zip(names, (weights / scales).round(3).tolist(), strict=True))
    return UsageModel(FORMAT, "python -m benchmarks.meanings --fit", round(bias, 3), by_name)


def report(name: str, claims: Sequence[LabelledClaim], models: Sequence[UsageModel]) -> None:
    """Count the verdicts on false and on true claims. `models` has one for each fold."""
    verdicts, quotations = Counter[tuple[bool, str]](), Counter[bool]()
    for claim in claims:
        checked = verdict_on(claim.sense, claim.dispute, models[fold_of(claim.word)].probabilities(claim.features))
        verdicts[not claim.has_meaning.any(), checked.verdict] += 1
        truth = {usage.source: bool(has) for usage, has in zip(claim.dispute.usages, claim.has_meaning, strict=True)}
        quotations.update(truth[quotation.source] for quotation in checked.quotations)
    for is_true in (False, True):
        counts = ", ".join(f"{verdicts[is_true, verdict]} {verdict}" for verdict in ("refuted", "open", "confirmed"))
        print(f"{name}, {'true' if is_true else 'false'} claims: {counts}")
    print(f"{name}: {quotations[True]} of {quotations.total()} quotations have the meaning")


def drawn(disputes: Sequence[Dispute], seed: int) -> Iterator[tuple[DivisionKey, Dispute]]:
    """Draw refuted and confirmed claims, and mix them so that the labeller cannot tell which is which."""
    with LABELS.open(encoding="utf-8") as stream:
        fitted = {row["word"].lower() for row in csv.DictReader(stream, delimiter="\t") if row["works"] != HELD_OUT}
    by_verdict: dict[str, list[tuple[DivisionKey, Dispute]]] = defaultdict(list)
    for dispute in disputes:
        if fitted.isdisjoint(usage.text[slice(*usage.word_span or (0, 0))].lower() for usage in dispute.usages):
            for claim in check_dispute(dispute, load_static(), load_usage_model()):
                by_verdict[claim.verdict].append((claim.sense, dispute))
    chance = random.Random(seed)
    claims = []
    for verdict, count in DRAWN.items():
        claims += chance.sample(by_verdict[verdict], min(count, len(by_verdict[verdict])))
    yield from chance.sample(claims, len(claims))


def draw(disputes: Sequence[Dispute], seed: int) -> None:
    for sense, dispute in drawn(disputes, seed):
        print(*sense, dispute.edition, *(each.text for each in dispute.definitions if each.sense == sense), sep="\t")
        for usage in dispute.usages:
            print("", usage.source, usage.text, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--draw", type=int, metavar="SEED")
    arguments = parser.parse_args()
    if not SETS.is_dir():
        sys.exit(f"{SETS} is absent")
    if arguments.draw is not None:
        draw(dictionary_disputes(HELD_OUT), arguments.draw)
        return
    claims = [claim for works, files in WORKS.items() for claim in labelled(works, disputes_of(files))]
    claims += labelled(DICTIONARIES, dictionary_disputes(DICTIONARIES))
    if arguments.fit:
        write_model(WEIGHTS, fit(claims))
    without_fold = [fit([claim for claim in claims if fold_of(claim.word) != fold]) for fold in range(FOLDS)]
    report("cross-validated", claims, without_fold)
    report(HELD_OUT, list(labelled(HELD_OUT, dictionary_disputes(HELD_OUT))), [load_usage_model()] * FOLDS)


if __name__ == "__main__":
    main()
