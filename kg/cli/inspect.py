from typing import Annotated

import typer

from kg.cli.build import Tei


def command(
    tei: Tei,
    samples: Annotated[int, typer.Option(min=0, metavar="N", help="How many articles of each edition to show.")] = 3,
) -> None:
    """Show what the reader understands, without building."""
    from ingest.tei.inputs import find_works
    from kg.terminal.inspection import describe

    for work in find_works(tei):
        print(*describe(work, samples), sep="\n", end="\n\n", flush=True)
