from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import GraphFolder


def command(
    folder: GraphFolder,
    gold: Annotated[Path, typer.Argument(metavar="GOLD.tsv", help="With columns edition, entry, property and value.")],
    wrong: Annotated[bool, typer.Option("--wrong", help="List the statements that are wrong or missing.")] = False,
) -> None:
    """Score the graph's statements, kinds of subject and genders against all that some articles state."""
    from ingest.progress import working
    from kg.terminal.tables import share_cells, table
    from kg.training.statements import compare_graph, scores

    with working("Comparing"):
        comparisons = compare_graph(folder, gold)
    rows: list[list[str | int]] = []
    for name, score in scores(comparisons).items():
        shares = share_cells(score.precision, score.recall, score.f1)
        rows.append([name, score.true, score.made, score.right, *shares])
    print(*table(("what", "true", "made", "right", "precision", "recall", "F1"), rows), sep="\n")
    if wrong:
        mistakes = []
        for (division, property, value), is_true, is_made in comparisons:
            if is_true != is_made:
                fault = "wrong" if is_made else "missing"
                mistakes.append((division.edition, division.entry, property, str(value).removesuffix(".0"), fault))
        print("", *table(("edition", "entry", "property", "value", "fault"), mistakes), sep="\n")
