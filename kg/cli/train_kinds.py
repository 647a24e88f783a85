from pathlib import Path
from typing import Annotated

import typer


def command(
    labels: Annotated[Path, typer.Argument(metavar="LABELS.tsv", help="With columns edition, entry and kind.")],
    tei: Annotated[list[Path], typer.Argument(metavar="TEI...", help="The labelled encyclopedias.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.json", help="The model to write.")],
    wikipedia: Annotated[
        list[str] | None, typer.Option(metavar="INDEX|FILE", help="Where the pages of an edition `Wikipedia:de` are.")
    ] = None,
) -> None:
    """Learn which articles are about a person, a location, an object or something abstract."""
    import shlex
    from collections import Counter
    from statistics import fmean

    from align.kinds.model import load_kind_model
    from align.kinds.training import cross_validate, f1_by_kind, fit_kinds
    from align.scoring.model_files import check_replaceable, write_model
    from ingest.progress import working
    from kg.terminal.tables import table
    from kg.training.kinds import read_examples

    check_replaceable(output, load_kind_model)
    examples = list(read_examples(labels, tei, wikipedia or []).values())
    options = [word for source in wikipedia or [] for word in ("--wikipedia", source)]
    line = shlex.join(["kg", "train", "kinds", *map(str, [labels, *tei, *options, "-o", output])])
    with working("Fitting"):
        write_model(output, fit_kinds(examples, line))
        scores = f1_by_kind(examples, cross_validate(examples))
    counts = Counter(example.kind for example in examples)
    rows = [(kind, counts[kind], f"{f1:.3f}") for kind, f1 in scores.items()]
    mean = ("mean", len(examples), f"{fmean(scores.values()):.3f}")
    print(*table(("kind", "examples", "cross-validated F1"), [*rows, mean]), sep="\n")
