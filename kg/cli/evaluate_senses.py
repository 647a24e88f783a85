"""`kg evaluate senses`"""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.senses import InducerOption, SenseWeightsOption, SentenceModelOption, UsageLanguageOption


def command(
    predicted: Annotated[Path, typer.Argument(metavar="PREDICTED.tsv", help="What `kg senses` wrote.")],
    gold: Annotated[Path, typer.Argument(metavar="GOLD.tsv", help="The same rows with their true senses.")],
    plot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.png|svg|pdf", help="Also run --method on these rows, and plot it against its threshold."
        ),
    ] = None,
    method: InducerOption = "merge",
    language: UsageLanguageOption = None,
    model: SentenceModelOption = None,
    weights: SenseWeightsOption = None,
) -> None:
    """Score predicted senses by ARI, F1 and novel F1, beside the one-sense baseline."""
    from align.senses.scores import COLUMNS, intervals, labels_in, most_frequent_sense, pool, score, tally
    from ingest.tables.usages import read_usage_table
    from kg.terminal.tables import table as layout

    table = read_usage_table(gold)
    truth = labels_in(table, table)
    tallies = tally(table.words, truth, labels_in(read_usage_table(predicted), table))
    baseline = score(table.words, truth, [most_frequent_sense(word) for word in table.words])
    rows = [("predicted", *pool(tallies).cells()), ("one sense a word", *baseline.cells())]
    print(*layout(("senses", *COLUMNS), rows), sep="\n")
    bounds = zip(COLUMNS, *(bound.cells() for bound in intervals(tallies)), strict=True)
    spans = ", ".join(f"{name} {low} to {high}" for name, low, high in bounds if low)
    typer.echo(f"95% intervals over the words: {spans}.", err=True)
    if plot:
        from align.senses.methods import labellers
        from align.senses.plot import THRESHOLDS, check_can_draw, draw

        check_can_draw(plot)
        induced, _ = labellers(table, method, model, weights, language)
        curve = [score(table.words, truth, [labeller(threshold) for labeller in induced]) for threshold in THRESHOLDS]
        draw(curve, baseline, f"{method} on {gold.name}", plot)
