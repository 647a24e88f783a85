"""Prints the table of Hagen, Jannidis and Witt for Britannica: link F1 by the number of pages that bear the name.

    kg index ../shared/sets/britannica/pages --language en -o INDEX
    kg train tsdae ../shared/sets/britannica/Britannica-1810.xml -o MODEL --sentences 12000 \\
        --wikipedia ../shared/sets/britannica/pages/pages-1.jsonl.bz2 --model sentence-transformers/all-MiniLM-L6-v2
    python -m benchmarks.tsdae INDEX sentence-transformers/all-MiniLM-L6-v2 MODEL

Lesk and SBERT come first, then the given models. Only the labelled articles are linked, and no method has seen a label.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from align.encoders.protocol import DEFAULT_MODEL
from align.links.candidates import find_candidates
from align.links.evaluation import Outcome, f1_interval, score_links, scores_by_candidates
from align.links.paper import link_nearest
from benchmarks.shared import BRITANNICA
from ingest.tables.gold import read_gold
from ingest.tei.inputs import find_works
from ingest.wikipedia.index import index_location
from kg.pipeline.methods import paper_encoder
from kg.pipeline.reading import read_edition
from kg.pipeline.runner import Runner

BANDS = ("2 or more", "2 to 9", "10 or more")


def print_sizes(outcomes: Sequence[Outcome]) -> None:
    by_band = scores_by_candidates(outcomes)
    print("", "all", *BANDS, "95% interval, 2 or more", "right page chosen, of 2 or more", sep="\t")
    print("rows", len(outcomes), *(by_band[band].rows for band in BANDS), sep="\t")


def print_scores(name: str, outcomes: Sequence[Outcome]) -> None:
    by_band = scores_by_candidates(outcomes)
    scores = (score_links(outcomes), *(by_band[band] for band in BANDS))
    contested = [one for one in outcomes if len(one.link.candidates) >= 2]
    low, high = f1_interval(contested)
    chosen = f"{sum(one.is_right for one in contested)} of {sum(one.was_candidate for one in contested)}"
    print(name, *(f"{score.f1:.3f}" for score in scores), f"{low:.2f} to {high:.2f}", chosen, sep="\t", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("models", nargs="*")
    arguments = parser.parse_args()
    if not (folder := BRITANNICA).is_dir():
        sys.exit("Skipped: the labelled sets in ../shared are absent.")
    gold = {row.division: row for row in read_gold(folder / "gold.tsv")}
    [work] = find_works(sorted(folder.glob("*.xml")))
    articles = [article for article in read_edition(work, Runner()).articles if article.divisions[0].key in gold]
    candidates = find_candidates(articles, index_location(arguments.index, "en").open())
    for model in ("lesk", DEFAULT_MODEL, *arguments.models):
        method = "lesk" if model == "lesk" else "sbert"
        links = link_nearest(articles, candidates, method, paper_encoder(method, model))
        outcomes = [Outcome(gold[link.division], link) for link in links if link.division in gold]
        if method == "lesk":
            print_sizes(outcomes)
        print_scores(model, outcomes)


if __name__ == "__main__":
    main()
