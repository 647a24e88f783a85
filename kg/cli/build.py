from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

LIVE, MODELS = "Live Wikipedia", "Methods and models"

Tei = Annotated[list[Path], Argument(metavar="TEI...", help="Files, folders, archives, or a kg.toml.")]
GraphOutput = Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where the graph goes.")]
Contact = Annotated[
    str | None,
    Option(
        metavar="ADDRESS",
        help="Your e-mail, which Wikimedia asks for. With an index, Wikidata is then asked about the linked items.",
        rich_help_panel=LIVE,
    ),
]
Api = Annotated[str | None, Option(metavar="URL", help="Another MediaWiki's api.php.", rich_help_panel=LIVE)]
WikidataApi = Annotated[str | None, Option(metavar="URL", help="Another Wikibase's api.php.", rich_help_panel=LIVE)]


def command(
    tei: Tei,
    output: GraphOutput,
    wikipedia: Annotated[
        list[str] | None,
        Option(metavar="live|INDEX|FILE", help="What to link to: one for each language, as in de=pages.jsonl."),
    ] = None,
    corrections: Annotated[
        Path | None,
        Option(metavar="FILE", help="Your decisions, besides those in DIR. Later builds remember the file."),
    ] = None,
    usages: Annotated[
        list[str] | None,
        Option(
            metavar="WORD...|all|TABLE.tsv", help="Add sentences that use these words as quotations of their senses."
        ),
    ] = None,
    base: Annotated[
        str | None, Option(metavar="IRI", help="What the graph's IRIs begin with. Later builds keep it.")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    contact: Contact = None,
    api: Api = None,
    wikidata_api: WikidataApi = None,
    method: Annotated[
        Literal["auto", "lesk", "sbert", "tsdae"],
        Option(help="auto is the best; the others are those of the paper.", rich_help_panel=MODELS),
    ] = "auto",
    model: Annotated[
        str | None, Option(metavar="NAME|DIR", help="A sentence model, on the hub or on disk.", rich_help_panel=MODELS)
    ] = None,
    linker: Annotated[Path | None, Option(metavar="FILE", help="From kg train linker.", rich_help_panel=MODELS)] = None,
    kinds: Annotated[Path | None, Option(metavar="FILE", help="From kg train kinds.", rich_help_panel=MODELS)] = None,
    cab: Annotated[
        str | None, Option(metavar="URL", help="Modernise German through this CAB service.", rich_help_panel=MODELS)
    ] = None,
) -> None:
    """Build the graph of one or more encyclopedias."""
    from kg.pipeline.build import build

    # An option takes one value, so in `--usages Anker Äther` the second word arrives among the files.
    words = [path for path in tei if usages and not path.exists() and str(path) == path.stem]
    build(
        [path for path in tei if path not in words],
        output,
        wikipedia=wikipedia or (),
        contact=contact,
        api=api,
        wikidata_api=wikidata_api,
        method=method,
        model=model,
        linker=linker,
        kinds=kinds,
        corrections=corrections,
        usages=[*(usages or ()), *words],
        cab=cab,
        base=base,
        scheduler=scheduler,
    )
    typer.echo(f"The graph is in {output}. Next: kg serve {output}", err=True)
