from pathlib import Path
from typing import Annotated

from typer import Option

from kg.cli.options import GraphFolder

FORMATS = (
    "RDF as .ttl, .nt or .jsonld; a network as .graphml; the lemma table as .csv; places as .geojson; each also .gz. "
    "The links as .sssom.tsv or .tei.xml; an archive to deposit as .zip."
)

Yes = Annotated[bool, Option("--yes", help="Go on although the graph's IRIs have the placeholder .example base.")]


def command(
    folder: GraphFolder,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help=FORMATS)],
    editions: Annotated[
        list[str] | None, Option("--edition", metavar="ID", help="Only this edition; may be repeated.")
    ] = None,
    min_confidence: Annotated[float, Option(help="Leave out the links that are less sure.")] = 0.0,
    leads: Annotated[bool, Option("--leads", help="Add Wikipedia's leads, which are CC BY-SA.")] = False,
    relation: Annotated[
        str | None, Option(metavar="about|refers-to|reuses", help="Keep a .graphml to these edges.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Write the graph, or a part of it, in the format that the file's suffix names."""
    from ingest.progress import working
    from kg.graph.graph import Graph

    with working("Exporting"):
        Graph(folder).export(
            output,
            editions=editions or (),
            min_confidence=min_confidence,
            leads=leads,
            relation=relation,
            example_base=yes,
        )
