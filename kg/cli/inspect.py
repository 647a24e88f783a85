"""`kg inspect`"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    tei: Annotated[list[Path], typer.Argument(metavar="TEI...", help="Files, folders, archives, or a kg.toml.")],
    samples: Annotated[int, typer.Option(min=0, metavar="N", help="How many articles of each edition to show.")] = 3,
) -> None:
    """Show what the reader understands, without building."""
    from ingest.tei.inputs import find_works
    from kg.terminal.inspection import describe

    for work in find_works(tei):
        print(*describe(work, samples), sep="\n", end="\n\n", flush=True)
