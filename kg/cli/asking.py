"""What a command asks of the person at the terminal."""

import getpass
import os
import sys

import typer


def ask_author(given: str) -> str:
    """Take the name that is given or remembered. Else ask for it once or, in a script, take the login name."""
    from platformdirs import user_config_path

    from kg.graph.correcting.recording import author_name

    if given:
        return author_name(given)
    if (file := user_config_path("encyclograph") / "author").exists():
        return author_name(file.read_text(encoding="utf-8"))
    try:
        login = getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        login = f"user {os.getuid()}"
    if not has_terminal():
        return author_name(login)
    name = author_name(typer.prompt("Your name, to be saved with your decisions", default=login))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(name, encoding="utf-8")
    return name


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
