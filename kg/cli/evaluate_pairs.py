"""`kg evaluate pairs`"""

from pathlib import Path
from typing import Annotated

import typer

from ingest.errors import InputError


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The graph.")],
    gold: Annotated[
        Path, typer.Argument(metavar="PAIRS.tsv", help="With columns edition_a, entry_a, edition_b, entry_b and same.")
    ],
    wrong: Annotated[bool, typer.Option("--wrong", help="List the pairs that the graph has wrong.")] = False,
) -> None:
    """Score the graph's concepts against pairs of articles."""
    from align.counterparts.evaluation import score_pairs
    from ingest.records import DivisionKey
    from ingest.tables.gold import read_pairs
    from kg.graph.graph import Graph
    from kg.terminal.tables import table

    pairs = read_pairs(gold)
    articles = {DivisionKey(row["edition"], row["entry"], 1): row for row in Graph(folder).query("links")}
    for pair in pairs:
        for key in (pair.one, pair.other):
            if key not in articles:
                raise InputError.at(gold, f"{folder} has no article {key.entry!r} in {key.edition!r}", pair.line)
    concepts = {key: row["concept"] for key, row in articles.items()}
    score = score_pairs(pairs, concepts)
    shares = ("-" if share is None else f"{share:.3f}" for share in (score.precision, score.recall, score.f1))
    columns = ("pairs", "same", "joined", "precision", "recall", "F1")
    print(*table(columns, [(score.rows, score.true, score.made, *shares)]), sep="\n")
    if wrong:
        mistakes = [
            (
                pair.line,
                articles[pair.one]["headword"],
                articles[pair.other]["headword"],
                "same" if pair.same else "different",
            )
            for pair in pairs
            if pair.same != (concepts[pair.one] == concepts[pair.other])
        ]
        print("", *table(("line", "article", "other article", "should be"), mistakes), sep="\n")
