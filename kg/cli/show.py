from typing import Annotated

import typer

from kg.cli.options import GraphFolder


def command(
    folder: GraphFolder,
    word: Annotated[list[str], typer.Argument(metavar="WORD", help="In old or modern spelling, or today's name.")],
    full: Annotated[bool, typer.Option("--full", help="Whole texts, and all quotations.")] = False,
    changes: Annotated[bool, typer.Option("--changes", help="Mark what each edition adds and removes.")] = False,
) -> None:
    """Show a word's concepts and senses, edition by edition."""
    from kg.graph.graph import Graph
    from kg.terminal.words import show

    print(*show(Graph(folder), " ".join(word), full, changes), sep="\n")
