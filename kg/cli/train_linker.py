from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from kg.cli.build import Api, Contact, Tei, WikidataApi


def command(
    tei: Tei,
    wikipedia: Annotated[list[str], Option(metavar="live|INDEX|FILE", help="As for kg build.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where the model goes.")],
    corrections: Annotated[
        Path | None, Option(metavar="FILE|DIR", help="Your decisions, or a graph for all of its own.")
    ] = None,
    gold: Annotated[Path | None, Option(metavar="FILE", help="A table as for kg evaluate links.")] = None,
    model: Annotated[str | None, Option(metavar="NAME|DIR", help="The sentence model to fit it to.")] = None,
    contact: Contact = None,
    api: Api = None,
    wikidata_api: WikidataApi = None,
) -> None:
    """Adjust the default linker to your own decisions."""
    from align.links.model import load_linker, save_linker
    from align.scoring.model_files import check_replaceable
    from kg.training.linker import read_labels, refit_linker

    check_replaceable(output, load_linker)
    rows, labels = read_labels(corrections, gold)
    linker = refit_linker(tei, rows, labels, wikipedia, contact, api, wikidata_api, model)
    save_linker(linker, output, "kg train linker")
    typer.echo(f"Use it with: kg build ... --linker {output}", err=True)
