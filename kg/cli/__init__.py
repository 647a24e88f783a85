"""The `kg` command. Each subcommand is a module that imports what it needs only when it runs."""

import logging
import sys
from importlib import import_module
from typing import Annotated

import typer

from ingest.errors import InputError

COMMANDS = (
    *("demo", "inspect", "index", "build", "show", "search", "query", "explain", "correct", "serve", "export"),
    *("publish", "audit", "senses", "evaluate", "train", "cache"),
)
GROUPS = {
    "evaluate": ("Score results against labelled data.", ("links", "pairs", "senses", "statements")),
    "train": ("Fit a model on your own data.", ("linker", "kinds", "senses", "tsdae")),
}


def application(only: str | None = None) -> typer.Typer:
    """Command `kg show` is `command` in `kg.cli.show`; `kg train kinds` is in `kg.cli.train_kinds`."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in [only] if only in COMMANDS else COMMANDS:
        if name in GROUPS:
            description, members = GROUPS[name]
            app.add_typer(group := typer.Typer(no_args_is_help=True, help=description), name=name)
            for member in members:
                group.command(member)(import_module(f"kg.cli.{name}_{member}").command)
        else:
            app.command(name)(import_module(f"kg.cli.{name}").command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("encyclograph"))
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the release.")] = False,
) -> None:
    """Turn historical encyclopedias in TEI into one temporal knowledge graph."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    for package in ("ingest", "align", "kg"):
        logging.getLogger(package).addHandler(logging.StreamHandler())
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        application(next(iter(sys.argv[1:]), None))(prog_name="kg")
    except InputError as error:
        sys.exit(f"kg: {error}")
    except OSError as error:
        sys.exit(f"kg: {error.filename}: {error.strerror}" if error.filename else f"kg: {error}")
