from pathlib import Path
from typing import Annotated

import typer

from ingest.errors import InputError
from kg.cli.options import GraphFolder


def command(
    folder: GraphFolder,
    gold: Annotated[
        Path, typer.Argument(metavar="PAIRS.tsv", help="With columns edition_a, entry_a, edition_b, entry_b and same.")
    ],
    wrong: Annotated[bool, typer.Option("--wrong", help="List the pairs that the graph has wrong.")] = False,
) -> None:
    """Score the graph's concepts against pairs of articles."""
    from align.scoring.scores import Score
    from ingest.progress import working
    from ingest.records import DivisionKey
    from ingest.tables.gold import read_pairs
    from kg.graph.graph import Graph
    from kg.terminal.tables import share_cells, table

    pairs = read_pairs(gold)
    with working("Reading the graph"):
        articles = {DivisionKey(row["edition"], row["entry"], 1): row for row in Graph(folder).query("links")}
    for pair in pairs:
        for key in (pair.one, pair.other):
            if key not in articles:
                raise InputError.at(gold, f"{folder} has no article {key.entry!r} in {key.edition!r}", pair.line)
    joined = [articles[pair.one]["concept"] == articles[pair.other]["concept"] for pair in pairs]
    score = Score.of([pair.same for pair in pairs], joined)
    shares = share_cells(score.precision, score.recall, score.f1)
    columns = ("pairs", "same", "joined", "precision", "recall", "F1")
    print(*table(columns, [(score.rows, score.true, score.made, *shares)]), sep="\n")
    if wrong:
        mistakes = []
        for pair, is_joined in zip(pairs, joined, strict=True):
            if pair.same != is_joined:
                headwords = articles[pair.one]["headword"], articles[pair.other]["headword"]
                mistakes.append((pair.line, *headwords, "same" if pair.same else "different"))
        print("", *table(("line", "article", "other article", "should be"), mistakes), sep="\n")
