import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The graph.")],
    subject: Annotated[Literal["links", "statements", "changes"], Argument(metavar="links|statements|changes")],
    sample: Annotated[int | None, Option(metavar="N", help="How many to draw: as last time, or else 100.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Another seed draws anew.")] = None,
    rates: Annotated[bool, Option("--rates", help="Give only the error rates, without the sample.")] = False,
    output_format: Annotated[
        Literal["table", "csv", "json"], Option("--format", help="A table shortens long text.")
    ] = "table",
) -> None:
    """Draw a random sample to judge in the workbench, and show the error rates so far."""
    from ingest.progress import working
    from kg.graph.graph import Graph
    from kg.terminal.audits import print_rates, print_sample

    with working("Drawing the sample"):
        audit = Graph(folder).audit(subject, sample=sample, seed=seed)
    if output_format == "table":
        if not rates:
            print_sample(audit)
        print_rates(audit, folder)
    else:
        result = audit.rate_table() if rates else audit.sample_table()
        (result.write_csv if output_format == "csv" else result.write_json)(sys.stdout)
