from pathlib import Path

import typer

from kg.cli.build import GraphOutput

WORD = "Cell"


def command(output: GraphOutput = Path("demo-graph")) -> None:
    """Build the bundled example, and show a word through time."""
    from kg.cli import show
    from kg.pipeline.build import build
    from kg.resources import resource

    example = resource("examples") / "demo"
    typer.echo("Building three editions of an imaginary cyclopaedia, written for this project.", err=True)
    build(sorted(example.glob("*.xml")), output, wikipedia=example / "pages.jsonl")
    show.command(output, [WORD])
    typer.echo(f"\nNext: kg serve {output}, or kg query {output} --list", err=True)
