"""`kg train senses`"""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.senses import UsageLanguageOption


def command(
    tables: Annotated[list[Path], typer.Argument(metavar="TABLE.tsv...", help="With a sense_id on every row.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.json", help="The weights to write.")],
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME|DIR", help="Fit afresh for this sentence model, instead of adapting the default."),
    ] = None,
    language: UsageLanguageOption = None,
) -> None:
    """Fit the default sense inducer to labelled usages, for `kg senses --weights`."""
    import shlex

    from align.scoring.model_files import check_replaceable, write_model
    from align.senses.methods import encoder_on_all_cores, language_of
    from align.senses.model import load_model
    from align.senses.scores import COLUMNS, pool
    from align.senses.training import train
    from ingest.tables.usages import read_usage_table
    from kg.terminal.tables import table as layout

    check_replaceable(output, load_model)
    labelled = [(language_of(table, language), table) for table in map(read_usage_table, tables)]
    options = [*(["--model", model] if model else []), *(["--language", language] if language else [])]
    line = shlex.join(["kg", "train", "senses", *map(str, [*tables, *options, "-o", output])])
    encoder = encoder_on_all_cores(model or load_model().encoder)
    fitted, tallies = train(labelled, encoder, model or load_model(), line)
    write_model(output, fitted)
    rows = [(table.file.name, tag, *pool(own).cells()) for (tag, table), own in zip(labelled, tallies, strict=True)]
    print(*layout(("cross-validated on", "language", *COLUMNS), rows), sep="\n")
