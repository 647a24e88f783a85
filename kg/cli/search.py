import sys
from contextlib import nullcontext
from typing import Annotated

from typer import Argument, Option

from kg.cli.options import GraphFolder, OutputFormat

TABLE_LINES = 200


def command(
    folder: GraphFolder,
    text: Annotated[list[str], Argument(metavar="TEXT", help="Words. A phrase goes in double quotes: '\"Red Sea\"'.")],
    edition: Annotated[str, Option(metavar="ID", help="Keep to one edition, named by its id or year.")] = "",
    kind: Annotated[str, Option("--kind", metavar="KIND", help="person, location, object or abstract.")] = "",
    field: Annotated[str, Option("--field", metavar="FIELD", help="A subject field, such as botany.")] = "",
    form: Annotated[str, Option("--form", metavar="FORM", help="One of the forms that were found.")] = "",
    exact: Annotated[bool, Option("--exact", help="No inflections, other spellings or misreadings.")] = False,
    frequencies: Annotated[bool, Option("--frequencies", help="Count for each edition, by its size.")] = False,
    limit: Annotated[int | None, Option(metavar="N", min=0, help=f"Lines to show; in a table {TABLE_LINES}.")] = None,
    output_format: OutputFormat = "table",
) -> None:
    """Search the articles' text, and show each occurrence in its context."""
    from ingest.progress import working
    from kg.graph.graph import Graph
    from kg.graph.queries.fulltext.concordance import Concordance
    from kg.graph.queries.fulltext.narrowing import Narrowing
    from kg.terminal.concordance import print_lines, report
    from kg.terminal.tables import print_rows

    concordance = Concordance(Graph(folder), " ".join(text), Narrowing(edition, kind, field, form), exact)
    if frequencies:
        print_rows(concordance.frequency_table(), output_format)
    elif output_format == "csv":
        write = sys.stdout.writelines  # The display of progress takes over `sys.stdout` while it shows.
        with nullcontext() if sys.stdout.isatty() else working("Writing the lines"):
            write(concordance.csv_chunks(limit))
    elif output_format == "json":
        with working("Reading the lines"):
            result = concordance.result(limit)
        result.write_json(sys.stdout)
    else:
        limit = TABLE_LINES if limit is None else limit
        print_lines(list(concordance.lines(0, limit)))
    if output_format == "table" or not len(concordance):
        report(concordance, limit)
