import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

TABLE_LINES = 200


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The graph.")],
    text: Annotated[list[str], Argument(metavar="TEXT", help="Words. A phrase goes in double quotes: '\"Red Sea\"'.")],
    edition: Annotated[str, Option(metavar="ID", help="Keep to one edition, named by its id or year.")] = "",
    kind: Annotated[str, Option("--kind", metavar="KIND", help="person, location, object or abstract.")] = "",
    field: Annotated[str, Option("--field", metavar="FIELD", help="A subject field, such as botany.")] = "",
    form: Annotated[str, Option("--form", metavar="FORM", help="One of the forms that were found.")] = "",
    exact: Annotated[bool, Option("--exact", help="No inflections, other spellings or misreadings.")] = False,
    frequencies: Annotated[bool, Option("--frequencies", help="Count for each edition, by its size.")] = False,
    limit: Annotated[int | None, Option(metavar="N", min=0, help=f"Lines to show; in a table {TABLE_LINES}.")] = None,
    output_format: Annotated[
        Literal["table", "csv", "json"], Option("--format", help="A table shortens long text.")
    ] = "table",
) -> None:
    """Search the articles' text, and show each occurrence in its context."""
    from ingest.progress import working
    from kg.graph.graph import Graph
    from kg.graph.queries.fulltext.concordance import Concordance
    from kg.graph.queries.fulltext.narrowing import Narrowing
    from kg.terminal.concordance import print_lines, report
    from kg.terminal.tables import table

    concordance = Concordance(Graph(folder), " ".join(text), Narrowing(edition, kind, field, form), exact)
    if frequencies:
        result = concordance.frequency_table()
        if output_format == "table":
            print(*table(result.columns, result.rows), sep="\n")
        else:
            (result.write_csv if output_format == "csv" else result.write_json)(sys.stdout)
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
