"""`kg senses`"""

from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from ingest.errors import InputError

InducerOption = Annotated[
    Literal["auto", "merge", "greedy"], Option(help="auto is the best; merge is the paper's, greedy its baseline.")
]
SentenceModelOption = Annotated[
    str | None, Option(metavar="NAME|DIR", help="The sentence model of merge or greedy; A+B joins two.")
]
SenseWeightsOption = Annotated[Path | None, Option(metavar="FILE.json", help="For auto, from `kg train senses`.")]
UsageLanguageOption = Annotated[str | None, Option(metavar="TAG", help="Such as de. Default: detected.")]


def command(
    file: Annotated[Path, Argument(metavar="IN.tsv", help="With columns word, sense_id, gloss, example and period.")],
    output: Annotated[Path, Option("--output", "-o", metavar="OUT.tsv", help="The same rows, each with a sense_id.")],
    method: InducerOption = "auto",
    threshold: Annotated[
        float | None,
        Option(
            min=0, max=1, help="The cosine that an old sense needs; for auto, the probability that a novel one does."
        ),
    ] = None,
    language: UsageLanguageOption = None,
    model: SentenceModelOption = None,
    weights: SenseWeightsOption = None,
    inventory: Annotated[
        Path | None, Option(metavar="FILE.tsv", help="Also list each word's old, novel and unattested senses.")
    ] = None,
) -> None:
    """Give each new usage in a table an old sense or a novel one."""
    from collections import Counter

    from align.senses.inventory import inventory_rows, sense_ids, write_inventory
    from align.senses.methods import labellers
    from ingest.tables.usages import read_usage_table, write_usage_table

    files = [file, output, *([inventory] if inventory else [])]
    if len({path.resolve() for path in files}) < len(files):
        raise InputError("the table, the output and the inventory must be different files")
    for path in files[1:]:
        if not path.parent.is_dir() or path.is_dir():
            raise InputError.at(path, "is a folder" if path.is_dir() else f"there is no folder {path.parent}")
    table = read_usage_table(file)
    induced, default = labellers(table, method, model, weights, language)
    labels = [labeller(default if threshold is None else threshold) for labeller in induced]
    labelled = list(zip(table.words, labels, strict=True))
    write_usage_table(table, {word.lemma: sense_ids(word, own) for word, own in labelled}, output)
    senses = [row for word, own in labelled for row in inventory_rows(word, own)]
    if inventory:
        write_inventory(senses, inventory)
    counts = Counter(sense.status for sense in senses)
    summary = (
        f"{counts['old']} old senses live on, {counts['unattested']} are unattested, and {counts['novel']} are novel"
    )
    typer.echo(f"{summary}. The table is in {output}.", err=True)
