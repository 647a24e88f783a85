from typing import Annotated, Literal

from typer import Argument, Option

from kg.cli.options import GraphFolder, OutputFormat


def command(
    folder: GraphFolder,
    subject: Annotated[Literal["links", "statements", "changes"], Argument(metavar="links|statements|changes")],
    sample: Annotated[int | None, Option(metavar="N", help="How many to draw: as last time, or else 100.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Another seed draws anew.")] = None,
    edition: Annotated[str | None, Option(metavar="ID", help="Draw from this edition alone; '' for all again.")] = None,
    property: Annotated[
        str | None, Option(metavar="NAME", help="Draw only such statements, as gender; '' for all again.")
    ] = None,
    rates: Annotated[bool, Option("--rates", help="Give only the error rates, without the sample.")] = False,
    output_format: OutputFormat = "table",
) -> None:
    """Draw a random sample to judge in the workbench, and show the error rates so far."""
    from ingest.progress import working
    from kg.graph.graph import Graph
    from kg.terminal.audits import print_rates, print_sample
    from kg.terminal.tables import print_rows

    with working("Drawing the sample"):
        audit = Graph(folder).audit(subject, sample=sample, seed=seed, edition=edition, property=property)
    if output_format == "table":
        if not rates:
            print_sample(audit)
        print_rates(audit, folder)
    else:
        print_rows(audit.rate_table() if rates else audit.sample_table(), output_format)
