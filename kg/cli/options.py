"""The arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

GraphFolder = Annotated[Path, Argument(metavar="DIR", help="The graph.")]
OutputFormat = Annotated[Literal["table", "csv", "json"], Option("--format", help="A table shortens long text.")]
