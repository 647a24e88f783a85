import getpass
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from ingest.errors import InputError

if TYPE_CHECKING:
    from ingest.records import DivisionKey, Target
    from ingest.tables.corrections import Correction
    from kg.graph.correcting.recording import Keeper
    from kg.graph.lookup.articles import DivisionView
    from kg.graph.lookup.decisions import Decisions, Ledger

OTHER = "ARTICLE[/N]"


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The graph.")],
    article: Annotated[str, Argument(metavar="ARTICLE", help="An id or headword, or EDITION/ and either.")] = "",
    division: Annotated[int | None, Option(metavar="N", help="Which of its divisions, if not the main one.")] = None,
    to: Annotated[str | None, Option(metavar="QID|TITLE|URL", help="It is about this item or page.")] = None,
    right: Annotated[bool, Option("--right", help="Its link is right.")] = False,
    wrong: Annotated[bool, Option("--wrong", help="Its link is wrong.")] = False,
    no_match: Annotated[bool, Option("--no-match", help="No page or item is about it.")] = False,
    same_as: Annotated[str | None, Option(metavar=OTHER, help="It is about the same thing as this.")] = None,
    different_from: Annotated[str | None, Option(metavar=OTHER, help="It is about another thing.")] = None,
    keep: Annotated[
        Literal["this", "other", "neither"] | None, Option(help="With --different-from: which keeps their link.")
    ] = None,
    insist: Annotated[bool, Option("--insist", help="With --to: link although the source lacks it.")] = False,
    comment: Annotated[str, Option(metavar="TEXT", help="Why.")] = "",
    author: Annotated[str, Option(metavar="NAME", envvar="KG_AUTHOR", help="Who decides.", show_default=False)] = "",
    undo: Annotated[bool, Option("--undo", help="Take back your latest decision.")] = False,
    list_all: Annotated[bool, Option("--list", help="List all decisions, and say which hold.")] = False,
) -> None:
    """Record your decision on an article in the corrections file, which every later build follows."""
    from kg.graph.correcting import recording
    from kg.graph.correcting.divisions import find_division
    from kg.graph.graph import Graph
    from kg.graph.lookup.decisions import Ledger
    from kg.terminal.decisions import listing, worded

    if sum(map(bool, [to, right, wrong, no_match, same_as, different_from, undo, list_all])) != 1:
        raise InputError("give one of --to, --right, --wrong, --no-match, --same-as, --different-from, --undo, --list")
    if bool(article) == (undo or list_all):
        raise InputError("--undo and --list take no article" if article else "name the article to decide on")
    if keep and not different_from:
        raise InputError("--keep goes only with --different-from")
    ledger = Ledger(graph := Graph(folder))
    decisions = ledger.read()
    if list_all:
        print(*listing(decisions), sep="\n")
        return
    if undo:
        _undo(ledger, decisions, _author(author))
        return

    subject = find_division(graph, article, division, default=1)
    shown = [subject]
    if named := same_as or different_from:
        shown.append(other := find_division(graph, named))
        corrections = [recording.relate(ledger, subject.key, other.key, same=bool(same_as))]
        if different_from:
            corrections += _settle_shared_link(ledger, decisions, subject.key, other.key, keep)
    elif to or no_match:
        corrections = [recording.relink(ledger, subject.key, _target(ledger, subject, to, insist) if to else None)]
    else:
        link = decisions.link(subject.key)
        corrections = [recording.judge(ledger, subject.key, link.target if link else None, right)]
    saved = recording.record(ledger, decisions, corrections, name := _author(author), comment)

    print(*map(worded, corrections), sep="\n")
    _show_effect(ledger.read(), shown, saved)
    print(f"Saved as {name} in {ledger.files.writable[-1]}. The graph follows it once you run `kg build` again.")


def _show_effect(decisions: "Decisions", divisions: list["DivisionView"], saved: list["Correction"]) -> None:
    from kg.graph.correcting.divisions import quoted
    from kg.terminal.decisions import worded
    from kg.terminal.text import one_line

    for division in divisions:
        link = decisions.link(division.key)
        linked = f"linked to {link.target.title or link.target.qid}" if link and link.target else "not linked"
        print(one_line(f"  “{quoted(division)}” is now {linked}."))
    for ruling in (ruling for row in saved for ruling in decisions.overruled_by(row)):
        print(one_line(f"It overrules {ruling.row.author or ruling.row.place}:"), worded(ruling.placed or ruling.row))


def _undo(ledger: "Ledger", decisions: "Decisions", author: str) -> None:
    from kg.graph.correcting.recording import last_step, withdraw
    from kg.terminal.decisions import worded

    if not (rows := last_step(decisions, author)):
        raise InputError(f"{author} has no decision to take back; --list shows who decided what")
    withdraw(ledger, rows, author)
    print(*(f"Taken back: {worded(row)}" for row in rows), sep="\n")


def _target(ledger: "Ledger", subject: "DivisionView", text: str, insist: bool) -> "Target":
    from kg.graph.correcting.targets import UnknownTarget, language_of, resolve_target

    try:
        target, is_checked, _ = resolve_target(ledger.pages, text, language_of(subject), insist)
    except UnknownTarget as error:
        raise InputError(f"{error} (--insist links to it all the same)") from error
    if not is_checked:
        print(f"{target.qid or target.title} could not be checked against a source, and is taken as you gave it.")
    return target


def _settle_shared_link(
    ledger: "Ledger", decisions: "Decisions", key: "DivisionKey", other: "DivisionKey", keeper: "Keeper | None"
) -> list["Correction"]:
    from kg.graph.correcting.recording import keep_link, shared_target

    if not (target := shared_target(decisions, key, other)):
        return []
    shared = f"Both are linked to {target.title or target.qid}"
    while not keeper and _has_terminal():
        answer = typer.prompt(f"{shared}. Which keeps the link: this, other or neither?")
        keeper = answer if answer in ("this", "other", "neither") else None
    if not keeper:
        print(f"{shared}. The less confident link gives way, unless you choose with --keep.")
        return []
    return keep_link(ledger, key, other, target, keeper)


def _author(given: str) -> str:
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
    if not _has_terminal():
        return author_name(login)
    name = author_name(typer.prompt("Your name, to be saved with your decisions", default=login))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(name, encoding="utf-8")
    return name


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
