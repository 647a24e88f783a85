from typing import Annotated

import typer

from kg.cli.options import GraphFolder


def command(
    folder: GraphFolder,
    article: Annotated[list[str], typer.Argument(metavar="ARTICLE", help="An id or headword, or EDITION/ and either.")],
    everything: Annotated[bool, typer.Option("--all", help="Every candidate, not only the best.")] = False,
) -> None:
    """Show how to cite an article, and the candidates and evidence behind its links."""
    from kg.graph.graph import Graph
    from kg.terminal.links import explain

    print(*explain(Graph(folder), " ".join(article), everything), sep="\n")
