"""Adds decisions to a graph's log, and takes them back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from align.concepts.groups import identity
from ingest.errors import InputError
from ingest.records import DivisionKey, Target
from ingest.tables.correction_log import add_corrections, mark_withdrawn
from ingest.tables.corrections import Correction
from kg.graph.lookup.decisions import Decisions, Ledger

Keeper = Literal["this", "other", "neither"]

MAX_NAME_CHARACTERS = 80


def author_name(text: str) -> str:
    """Tidy a person's name. In SSSOM, a bar would part two names."""
    name = " ".join(text.replace("|", " ").split())
    if not name or not name.isprintable() or len(name) > MAX_NAME_CHARACTERS:
        raise InputError(f"give a name of 1 to {MAX_NAME_CHARACTERS} characters")
    return name


def relink(ledger: Ledger, key: DivisionKey, target: Target | None) -> Correction:
    return Correction(ledger.placer.cite(key), "right" if target else "no match", target)


def judge(ledger: Ledger, key: DivisionKey, target: Target | None, right: bool) -> Correction:
    """Say whether the link that a person was shown is right."""
    if right:
        return relink(ledger, key, target)
    subject = ledger.placer.cite(key)
    if not target:
        raise InputError(f"{subject.headword} has no link that could be wrong; give it one with --to")
    return Correction(subject, "wrong", target)


def relate(ledger: Ledger, key: DivisionKey, other: DivisionKey, same: bool) -> Correction:
    if key == other:
        raise InputError("name two different articles")
    return Correction(ledger.placer.cite(key), "same as" if same else "different from", other=ledger.placer.cite(other))


def shared_target(decisions: Decisions, key: DivisionKey, other: DivisionKey) -> Target | None:
    """Find the page or item that both divisions' concept has, which only one can keep if they are different."""
    one, two = (decisions.concept_with(each).target for each in (key, other))
    return one if one and two and identity(one) == identity(two) else None


def keep_link(ledger: Ledger, key: DivisionKey, other: DivisionKey, target: Target, keeper: Keeper) -> list[Correction]:
    if keeper == "neither":
        return [judge(ledger, each, target, right=False) for each in (key, other)]
    return [relink(ledger, key if keeper == "this" else other, target)]


def record(
    ledger: Ledger, decisions: Decisions, corrections: Sequence[Correction], author: str, comment: str = ""
) -> list[Correction]:
    """Add decisions that are taken together. One that is confirmed again keeps its comment, unless given a new one."""

    def earlier_comment(correction: Correction) -> str:
        rulings = (decisions.on_text if correction.overruling else decisions.on)(correction.division)
        standing = (each.placed for each in rulings if each.outcome != "withdrawn")
        own = [each for each in standing if each and each.claim == correction.claim and each.author in ("", author)]
        return own[-1].comment if own else ""

    commented = [replace(each, comment=comment or earlier_comment(each)) for each in corrections]
    return add_corrections(ledger.files.writable[-1], commented, author, ledger.graph.iris.page_bases)


def last_step(decisions: Decisions, author: str, row_id: str | None = None) -> list[Correction]:
    """Find the rows that an author saved together: those with this row, or else the latest not taken back."""
    own = [each.row for each in decisions.rulings if each.row.author == author and each.row.time]
    named = [row for row in own if not row.withdrawn and row_id in (None, row.id)]
    return [row for row in own if named and row.time == named[-1].time]


def withdraw(ledger: Ledger, rows: Sequence[Correction], author: str | None) -> None:
    """Take rows back, so that what they had replaced holds again. Without an author, restore them."""
    files = {row.file for row in rows if row.file}
    if borrowed := files - set(ledger.files.writable):
        raise InputError.at(borrowed.pop(), "belongs to the graph that this one was copied from; decide anew instead")
    for file in files:
        mark_withdrawn(file, {row.id for row in rows if row.file == file}, author)
