"""`kg export`"""

from pathlib import Path
from typing import Annotated

import typer

FORMATS = (
    "RDF as .ttl, .nt or .jsonld; a network as .graphml; the lemma table as .csv; each also .gz. Links: .sssom.tsv"
)


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The graph.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help=FORMATS)],
    editions: Annotated[
        list[str] | None, typer.Option("--edition", metavar="ID", help="Only this edition; may be repeated.")
    ] = None,
    min_confidence: Annotated[float, typer.Option(help="Leave out the links that are less sure.")] = 0.0,
    leads: Annotated[bool, typer.Option("--leads", help="Add Wikipedia's leads, which are CC BY-SA.")] = False,
) -> None:
    """Write the graph, or a part of it, in the format that the file's suffix names."""
    from kg.graph.graph import Graph

    Graph(folder).export(output, editions=editions or (), min_confidence=min_confidence, leads=leads)
