"""Precision and recall of cross-references on model-labelled articles. `--errors` lists the mistakes.

The articles were drawn at random among those of up to 2,500 characters, and all their references were labelled from
the texts. A reference is right if it overlaps a labelled one and has the same target, or rightly has none.
The held-out part was labelled after the rules were written. Some rules have been changed since it was first scored.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.pair_data import works
from ingest.records import Article, Reference

LABELS = Path(__file__).parent / "labels" / "references.tsv"


class Labelled(NamedTuple):
    start: int
    end: int
    target: str | None

    def is_met_by(self, reference: Reference) -> bool:
        start, end = reference.span or (0, 0)
        return start < self.end and self.start < end and reference.target == self.target


def labelled_articles() -> Iterator[tuple[str, Article, list[Labelled]]]:
    """Yield each article of the sample with its part and its references."""
    labels: dict[tuple[str, ...], list[Labelled]] = defaultdict(list)
    for line in LABELS.read_text("utf-8").splitlines()[2:]:
        *key, start, end, target = line.split("\t")
        labels[tuple(key)] += [Labelled(int(start), int(end), target or None)] if start else []
    names = {name for _, name, _, _ in labels}
    articles = {(name, article.edition, article.id): article for name in names for article in works(name)[1]}
    for (part, name, edition, entry), references in labels.items():
        yield part, articles[name, edition, entry], references


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--errors", action="store_true")
    show_errors = parser.parse_args().errors
    tallies: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for part, article, labelled in labelled_articles():
        missed = [label for label in labelled if not any(map(label.is_met_by, article.references))]
        wrong = [found for found in article.references if not any(label.is_met_by(found) for label in labelled)]
        outcomes: dict[str, Sequence[Labelled | Reference]] = {
            "labelled": labelled,
            "missed": missed,
            "found": article.references,
            "wrong": wrong,
        }
        for outcome, references in outcomes.items():
            tallies[article.language, part, "all"][outcome] += len(references)
            tallies[article.language, part, "with a target"][outcome] += sum(bool(each.target) for each in references)
        if show_errors and (missed or wrong):
            print(article.headword, "missed", [(article.text[a:b], to) for a, b, to in missed], "wrong", wrong)
    print("language\tpart\treferences\tlabelled\tprecision\trecall")
    for key, tally in sorted(tallies.items()):
        precision, recall = 1 - tally["wrong"] / tally["found"], 1 - tally["missed"] / tally["labelled"]
        print(*key, tally["labelled"], f"{precision:.3f}", f"{recall:.3f}", sep="\t")


if __name__ == "__main__":
    main()
