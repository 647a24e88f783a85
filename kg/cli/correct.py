from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from ingest.errors import InputError
from kg.cli.asking import ask_author, has_terminal
from kg.cli.options import GraphFolder

if TYPE_CHECKING:
    from ingest.records import DivisionKey, Target
    from ingest.tables.corrections import Correction
    from kg.graph.correcting.recording import Keeper
    from kg.graph.lookup.articles import DivisionView
    from kg.graph.lookup.decisions import Decisions, Ledger
    from kg.graph.store.graph import StoredGraph

OTHER = "ARTICLE[/N]"
STATEMENT = "PROPERTY=VALUE"
TEXT: dict[str, Any] = {"rich_help_panel": "What was read from the text", "show_default": False}


def command(
    folder: GraphFolder,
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
    show: Annotated[bool, Option("--show", help="List what was read from its text.", **TEXT)] = False,
    state: Annotated[str | None, Option(metavar=STATEMENT, help="It states this.", **TEXT)] = None,
    passage: Annotated[str, Option(metavar="WORDS", help="With --state: the words that say it.", **TEXT)] = "",
    instead_of: Annotated[str, Option(metavar="VALUE", help="With --state: the value that is wrong.", **TEXT)] = "",
    reject: Annotated[str | None, Option(metavar=STATEMENT, help="It does not state this.", **TEXT)] = None,
    kind: Annotated[
        Literal["person", "figure", "place", "location", "object", "abstract"] | None,
        Option("--kind", metavar="KIND", help="Its subject is a person, figure, place, object or abstract.", **TEXT),
    ] = None,
    gender: Annotated[Literal["female", "male", "none"] | None, Option(help="Its subject's gender.", **TEXT)] = None,
    name: Annotated[
        str | None, Option(metavar="VALUE", help="Decide on a name that it states: --means or --no-match.", **TEXT)
    ] = None,
    reference: Annotated[
        str | None, Option(metavar="WORDS", help="Decide on a cross-reference: --means, --no-match or --wrong.", **TEXT)
    ] = None,
    means: Annotated[str | None, Option(metavar=OTHER, help="The name or reference means this.", **TEXT)] = None,
    split_at: Annotated[str | None, Option(metavar="HEADWORD", help="Another article begins here.", **TEXT)] = None,
    join: Annotated[bool, Option("--join", help="It was wrongly split off the article before.", **TEXT)] = False,
    divide_at: Annotated[str | None, Option(metavar="WORDS", help="Another division begins here.", **TEXT)] = None,
    join_division: Annotated[
        bool, Option("--join-division", help="The division goes on from the one before.", **TEXT)
    ] = False,
    used_in: Annotated[
        str | None, Option(metavar="EDITION/ARTICLE", help="That article uses the word in this meaning.", **TEXT)
    ] = None,
    not_used_in: Annotated[
        str | None, Option(metavar="EDITION", help="That edition never uses the word in this meaning.", **TEXT)
    ] = None,
    comment: Annotated[str, Option(metavar="TEXT", help="Why.")] = "",
    author: Annotated[str, Option(metavar="NAME", envvar="KG_AUTHOR", help="Who decides.", show_default=False)] = "",
    undo: Annotated[bool, Option("--undo", help="Take back your latest decision.")] = False,
    list_all: Annotated[bool, Option("--list", help="List all decisions, and say which hold.")] = False,
) -> None:
    """Record your decision on an article in the corrections file, which every later build follows."""
    from kg.graph.correcting import recording
    from kg.graph.correcting.divisions import find_division
    from kg.graph.correcting.overruling import Overruler
    from kg.graph.graph import Graph
    from kg.graph.lookup.decisions import Ledger
    from kg.terminal.decisions import listing
    from kg.terminal.readings import reading_lines

    on_links = [to, right, wrong, no_match, same_as, different_from]
    on_splits = [split_at, join, divide_at, join_division]
    on_texts = [show, state, reject, kind or gender, means, used_in, not_used_in, *on_splits]
    if (given := sum(map(bool, [*on_links, *on_texts, undo, list_all]))) != 1:
        choices = "--to, --right, --wrong, --no-match, --same-as, --different-from, --undo, --list"
        hint = "these cannot be taken at once" if given else "see --help"
        raise InputError(f"give one of {choices}, or one decision on the text, such as --state; {hint}")
    if (passage or instead_of) and not state:
        raise InputError("--passage and --instead-of go only with --state")
    if name is not None and not (name and reference is None and (means or no_match)):
        raise InputError("--name takes a name, and goes with --means or --no-match")
    if reference is not None and not (reference and (means or no_match or wrong)):
        raise InputError("--reference takes words of the text, and goes with --means, --no-match or --wrong")
    if means and not (name or reference):
        raise InputError("--means goes with --name or --reference")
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
        _undo(ledger, decisions, ask_author(author))
        return

    subject = find_division(graph, article, division, default=1)
    if name or reference or any(on_texts):
        overruler = Overruler(ledger, decisions, subject.key)
        if show:
            print(*reading_lines(overruler.reading), sep="\n")
            return
        if state:
            corrections = overruler.state(*_statement(state), passage, instead_of)
        elif reject:
            corrections = overruler.reject(*_statement(reject))
        elif kind or gender:
            corrections = overruler.state("kind", kind) if kind else []
            corrections += overruler.state("gender", gender) if gender else []
        elif name:
            corrections = overruler.explain(name, _meant(graph, means, subject) if means else None)
        elif reference and wrong:
            corrections = overruler.deny_reference(reference)
        elif reference:
            corrections = overruler.refer(reference, _meant(graph, means, subject, default=1) if means else None)
        elif used_in:
            corrections = overruler.attest(find_division(graph, used_in, default=1).key)
        elif not_used_in:
            corrections = overruler.deny_usage(not_used_in)
        elif split_at or join:
            corrections = overruler.split(split_at) if split_at else overruler.join()
        else:
            corrections = overruler.divide(divide_at) if divide_at else overruler.join_division()
        _save(ledger, decisions, corrections, ask_author(author), comment, shown=[])
        return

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
    _save(ledger, decisions, corrections, ask_author(author), comment, shown)


def _statement(typed: str) -> tuple[str, str]:
    property, is_parted, value = typed.partition("=")
    if not is_parted:
        raise InputError(f"give a statement as {STATEMENT}, such as located_in=Swabia, and not {typed!r}")
    return property, value


def _meant(graph: "StoredGraph", name: str, subject: "DivisionView", default: int | None = None) -> "DivisionKey":
    """Find the division that a name or reference means. A bare headword is sought in the subject's edition."""
    from kg.graph.correcting.divisions import find_division

    names_edition = name.partition("/")[0] in graph.editions or name.startswith(graph.iris.base)
    return find_division(graph, name if names_edition else f"{subject.key.edition}/{name}", default=default).key


def _save(
    ledger: "Ledger",
    decisions: "Decisions",
    corrections: list["Correction"],
    name: str,
    comment: str,
    shown: list["DivisionView"],
) -> None:
    from kg.graph.correcting.recording import record
    from kg.terminal.decisions import worded

    saved = record(ledger, decisions, corrections, name, comment)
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
    while not keeper and has_terminal():
        answer = typer.prompt(f"{shared}. Which keeps the link: this, other or neither?")
        keeper = answer if answer in ("this", "other", "neither") else None
    if not keeper:
        print(f"{shared}. The less confident link gives way, unless you choose with --keep.")
        return []
    return keep_link(ledger, key, other, target, keeper)
