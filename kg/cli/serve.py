from typing import Annotated

from typer import Option

from kg.cli.options import GraphFolder


def command(
    folder: GraphFolder,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets others in.")] = "127.0.0.1",
    allowed_hosts: Annotated[
        list[str] | None, Option("--allow-host", metavar="NAME", help="A host name under which others reach it.")
    ] = None,
    token: Annotated[
        str, Option(metavar="SECRET", envvar="KG_REVIEW_TOKEN", help="Reviewers must give it.", show_default=False)
    ] = "",
    timeout: Annotated[int, Option(metavar="SECONDS", min=1, help="A SPARQL query is stopped after so long.")] = 30,
    allowed_origins: Annotated[
        list[str] | None,
        Option("--allow-origin", metavar="URL", help="Where OpenRefine runs, if not at http://127.0.0.1:3333."),
    ] = None,
) -> None:
    """Serve the workbench: web pages, review of links, SPARQL at /sparql, and reconciliation at /reconcile."""
    from kg.web.origins import read_origin
    from kg.web.server import serve
    from kg.web.site import ServerSettings

    origins = tuple(map(read_origin, allowed_origins or ()))
    serve(folder, port, ServerSettings(host, tuple(allowed_hosts or ()), token, timeout, origins))
