import logging
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ingest.errors import InputError
from kg.cli.options import OutputFormat

log = logging.getLogger(__name__)


def command(
    folder: Annotated[Path | None, Argument(metavar="DIR", help="The graph.")] = None,
    query: Annotated[str | None, Argument(metavar="NAME|FILE|SPARQL", help="What to ask.")] = None,
    output_format: OutputFormat = "table",
    settings: Annotated[
        list[str] | None, Option("--set", metavar="VAR=VALUE", help="Give a parameter its value.")
    ] = None,
    only: Annotated[
        list[str] | None, Option("--only", metavar="COLUMN=VALUE", help="Keep to the rows that have this value.")
    ] = None,
    list_names: Annotated[bool, Option("--list", help="Show the named queries and their questions.")] = False,
    remote: Annotated[bool, Option("--remote", help="Let SERVICE ask other hosts.")] = False,
) -> None:
    """Answer a named query, or your own SPARQL."""
    from ingest.progress import working
    from kg.graph.graph import Graph
    from kg.graph.queries.facets import narrow
    from kg.terminal import tables

    if list_names:
        tables.print_named_queries()
        return
    if not folder or not query:
        raise InputError("name a graph and a query, as in `kg query DIR editions`; --list shows the named queries")
    graph, arguments = Graph(folder), _pairs("--set", "VAR", settings or [])
    with working("Answering"):
        result = graph.query(_text_or_file(query), arguments, remote=remote)
    if only:
        result = narrow(graph, query, result, _pairs("--only", "COLUMN", only))
    if output_format == "table":
        tables.print_result(result, query, graph, arguments)
    else:
        tables.print_rows(result, output_format)
    if result.note:
        sys.stdout.flush()
        log.warning("%s", result.note)


def _text_or_file(query: str) -> str | Path:
    from kg.graph.queries.named import query_names

    if "{" in query or "<" in query or query in query_names():
        return query
    is_file = query.lower().endswith((".rq", ".sparql")) or Path(query).is_file()
    return Path(query) if is_file else query


def _pairs(option: str, placeholder: str, settings: list[str]) -> dict[str, str]:
    arguments = {}
    for setting in settings:
        variable, equals, value = setting.partition("=")
        if not equals or (variable := variable.strip().lstrip("?$")) in arguments:
            raise InputError(f"{option} takes {placeholder}=VALUE, once for each name, and not {setting!r}")
        arguments[variable] = value
    return arguments
