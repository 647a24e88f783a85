"""Link F1 of the paper's methods on the labelled sets, through whole builds. Nothing in them is fitted to the sets."""

import argparse
import sys
import tempfile
from pathlib import Path

import kg
from align.links.evaluation import Outcome, score_links
from benchmarks.shared import ENCYCLOPEDIAS, LINKED, SETS
from kg.training.outcomes import outcomes_of


def outcomes(name: str, method: str, model: str | None) -> list[Outcome]:
    files = SETS / name
    with tempfile.TemporaryDirectory() as folder:
        kg.build(sorted(files.glob("*.xml")), folder, wikipedia=files / "pages.jsonl", method=method, model=model)
        return outcomes_of(Path(folder), files / "gold.tsv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tsdae", nargs="*", default=[], metavar="MODEL", help="also score these German models")
    arguments = parser.parse_args()
    if not SETS.is_dir():
        sys.exit("Skipped: the labelled sets in ../shared are absent.")
    for method, model in [("lesk", None), ("sbert", None), *(("tsdae", model) for model in arguments.tsdae)]:
        scored = {name: outcomes(name, method, model) for name in LINKED if not (model and name in ("en", "webster"))}
        if not model:
            scored["encyclopedia"] = [one for name in ENCYCLOPEDIAS for one in scored[name]]
        print(
            model or method,
            *(f"{name} {score_links(rows).f1:.3f}" for name, rows in scored.items()),
            sep="  ",
            flush=True,
        )


if __name__ == "__main__":
    main()
