from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli.options import GraphFolder

if TYPE_CHECKING:
    from align.scoring.scores import Score


def command(
    folder: GraphFolder,
    gold: Annotated[Path, typer.Argument(metavar="GOLD.tsv", help="With columns edition, entry and target.")],
    wrong: Annotated[bool, typer.Option("--wrong", help="List the rows that the graph has wrong.")] = False,
) -> None:
    """Score the graph's links against a table of the right ones."""
    from align.links.evaluation import f1_interval, score_links, scores_by, scores_by_candidates
    from align.records import SURE
    from kg.terminal.tables import table
    from kg.training.outcomes import outcomes_of

    outcomes = outcomes_of(folder, gold)
    _print("links", {"all": score_links(outcomes), f"confidence {SURE} or more": score_links(outcomes, SURE)})
    print("F1 has the 95% interval {:.3f} to {:.3f}.".format(*f1_interval(outcomes)))
    if true := [one for one in outcomes if one.gold.target]:
        found = sum(one.was_candidate for one in true) / len(true)
        mean = sum(len(one.link.candidates) for one in outcomes) / len(outcomes)
        print(f"The right page is a candidate in {found:.1%} of linked rows, at {mean:.1f} candidates a row.\n")
    if any(one.gold.slice for one in outcomes):
        _print("slice", scores_by(outcomes, lambda one: one.gold.slice))
    _print("candidates", scores_by_candidates(outcomes))
    _print("kind", scores_by(outcomes, lambda one: one.kind or "unknown"))
    if wrong:
        rows = []
        for outcome in (one for one in outcomes if not one.is_right):
            row, link = outcome.gold, outcome.link
            title = link.target and link.target.title
            rows.append((row.line, row.division.entry, outcome.headword, title, link.confidence, row.target or "NIL"))
        print(*table(("line", "entry", "headword", "linked to", "confidence", "should be"), rows), sep="\n")


def _print(heading: str, scores: dict[str, "Score"]) -> None:
    from kg.terminal.tables import share_cells, table

    rows: list[list[str | int]] = [
        [name, score.rows, score.true, score.made, score.right, *share_cells(score.precision, score.recall, score.f1)]
        for name, score in scores.items()
    ]
    print(*table((heading, "rows", "true", "made", "right", "precision", "recall", "F1"), rows), "", sep="\n")
