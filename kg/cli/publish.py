from typing import Annotated

from typer import Argument, Option

from kg.cli.export import Yes
from kg.cli.options import GraphFolder


def command(
    folder: GraphFolder,
    url: Annotated[str, Argument(metavar="URL", help="The graph store, such as http://localhost:7878/store.")],
    graph: Annotated[str | None, Option(metavar="IRI", help="A named graph, in place of the default one.")] = None,
    update: Annotated[
        str | None, Option(metavar="URL", help="The SPARQL Update endpoint, if not where the store usually has it.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Delete whatever else the target graph holds.")] = False,
    yes: Yes = False,
) -> None:
    """Load the graph into an outside store. If the upload fails, what was there stays.

    Credentials come from KG_STORE_USER and KG_STORE_PASSWORD, or from KG_STORE_TOKEN.
    """
    from kg.graph.exports import check_base_is_own
    from kg.graph.exports.selection import Selection
    from kg.graph.graph import Graph
    from kg.graph.publishing import Destination, publish

    destination = Destination.at(url, update, graph)
    opened = Graph(folder)
    check_base_is_own(opened, yes)
    destination = destination.named_if_need_be(opened.iris.dataset)
    count = publish(Selection(opened).chunks(), destination, replace, folder)
    print(f"Published {count:,} triples as {destination.graph or 'the default graph'} of {destination.store}")
