"""Says which rows of the log of decisions hold. The build, training and the pages all ask here."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from align.concepts.groups import Groups, identity
from align.concepts.overruling import agree, is_same_question
from align.concepts.placing import Placer
from align.records import Link
from ingest.languages import primary
from ingest.records import DivisionKey, Target
from ingest.tables.corrections import SETTLING, Correction, DivisionRef

Outcome = Literal["holds", "withdrawn", "replaced", "contradicted", "refused"]
LinkOf = Callable[[DivisionKey], Link | None]
"""It gives the program's own link, before any decision."""
CompleteTarget = Callable[[Target], Target]
"""It gives a page its item, or an item its page, and returns the target unchanged if it knows neither."""

_UNMARKED = (
    "the export does not record whether a person changed this row; "
    "to confirm it, set its mapping_justification to semapv:ManualMappingCuration"
)


@dataclass(frozen=True, slots=True)
class Ruling:
    row: Correction
    """This is the decision as it stands in its file."""
    outcome: Outcome
    placed: Correction | None = None
    """This is the decision under today's ids, and with both page and item. It is None if its text was not found."""
    reason: str = ""
    """This says why a row is refused or contradicted."""
    against: tuple[Correction, ...] = ()
    """These are the later rows that contradict it."""

    @property
    def is_conflict(self) -> bool:
        """Tell whether it gives way to another person's view."""
        return any(later.author != self.row.author for later in self.against)


def rule_on(rows: Sequence[Correction], placer: Placer, link_of: LinkOf, complete: CompleteTarget) -> list[Ruling]:
    """Rule on each row that is a person's, and return the rulings from the oldest to the newest.

    A person's answer replaces that person's earlier answer to the same question. Of the remaining rows, each holds
    unless it contradicts later ones. The program's links have no say in that.
    """
    rulings = [
        _place(row, placer, link_of, complete) for row in in_time_order(rows) if row.unmarked or not row.exported
    ]
    groups = Groups()
    standing: dict[DivisionKey, list[Correction]] = defaultdict(list)
    holding: dict[DivisionKey, list[tuple[Correction, Correction]]] = defaultdict(list)
    on_texts: dict[tuple[str, str], list[Ruling]] = defaultdict(list)
    newest_first = []
    for ruling in filter(None, reversed(rulings)):
        if ruling.outcome == "holds" and (placed := ruling.placed) and placed.overruling:
            same_article = on_texts[placed.division.edition, placed.division.entry]
            ruling = _weighed(ruling, placed, same_article)
            same_article.append(ruling)
        elif ruling.outcome == "holds" and (placed := ruling.placed):
            keys = [cited.key for cited in placed.cited]
            if any(_replaces(later, placed) for later in standing[placed.subject.key]):
                ruling = replace(ruling, outcome="replaced")
            elif not groups.bind(placed):
                nearby = [pair for key in keys for member in groups.of(key).members for pair in holding[member]]
                ruling = _contradicted(ruling, placed, nearby)
            for key in keys:
                standing[key].append(placed)
                if ruling.outcome == "holds":
                    holding[key].append((ruling.row, placed))
        newest_first.append(ruling)
    return newest_first[::-1]


def all_in_force(rulings: Iterable[Ruling]) -> list[Correction]:
    return [ruling.placed for ruling in rulings if ruling.outcome == "holds" and ruling.placed]


def in_force(rulings: Iterable[Ruling]) -> list[Correction]:
    """List the decisions on links and counterparts that hold."""
    return [row for row in all_in_force(rulings) if not row.overruling]


def in_time_order(rows: Sequence[Correction]) -> list[Correction]:
    """Sort the rows that have a time, since a spreadsheet may have sorted them otherwise. The others stay put."""
    timed = iter(sorted((row for row in rows if row.time), key=lambda row: row.time or 0))
    return [next(timed) if row.time else row for row in rows]


def _place(row: Correction, placer: Placer, link_of: LinkOf, complete: CompleteTarget) -> Ruling | None:
    """Find what a row is about. One that turns out to be the program's own gets no ruling."""
    if row.unmarked and repeats(row, link_of(row.subject.key)):
        return None
    cited = []
    for found in map(placer.place, row.cited):
        if isinstance(found, str):
            return Ruling(row, "withdrawn" if row.withdrawn else "refused", reason=found)
        cited.append(DivisionRef(found.key, found.headword))
    subject, link = cited[0], link_of(cited[0].key)
    target = row.target and _completed(row.target, link, placer.languages[subject.key.edition], complete)
    placed = replace(row, subject=subject, other=cited[1] if row.other else None, target=target)
    if row.overruling:
        said = placer.place_words(subject.key, row.decision, row.overruling)
        if isinstance(said, str):
            return Ruling(row, "withdrawn" if row.withdrawn else "refused", reason=said)
        placed = replace(placed, overruling=said)
    if row.withdrawn:
        return Ruling(row, "withdrawn", placed)
    if row.decision == "refers to" and placed.other and placed.other.key.edition != subject.key.edition:
        return Ruling(row, "refused", placed, "a cross-reference cannot lead into another edition")
    if row.decision == "not used in" and row.stated_value not in placer.languages:
        return Ruling(row, "refused", placed, f"this build has no edition {row.stated_value!r}")
    if placed.other and placed.other.key == placed.division:
        return Ruling(row, "refused", placed, "both sides are one and the same division")
    if row.unmarked and not _looks_edited(placed, link):
        return Ruling(row, "refused", placed, _UNMARKED)
    return Ruling(row, "holds", placed)


def _completed(named: Target, link: Link | None, language: str, complete: CompleteTarget) -> Target:
    weighed = (candidate.target for candidate in link.candidates) if link else ()
    known = next(filter(named.denotes, weighed), None)
    return known or complete(named._replace(language=named.language or primary(language)))


def repeats(row: Correction, link: Link | None) -> bool:
    """Tell whether a row says just what the link does."""
    target = link.target if link else None
    return row.target.denotes(target) if row.target else target is None


def _looks_edited(row: Correction, link: Link | None) -> bool:
    """Tell whether an exported row that differs from the link was changed by a person, and not by a later build.

    It was if its other cells no longer fit its object, or if it still has the very confidence of today's link.
    """
    confidence, has_item_source = row.unmarked or ("", False)
    if not confidence or has_item_source == bool(row.target):
        return True
    if row.target and (not row.label or row.label != (row.target.title or row.label)):
        return True
    return link is not None and confidence.replace(",", ".").rstrip("0") == f"{link.confidence:.3f}".rstrip("0")


def _replaces(later: Correction, earlier: Correction) -> bool:
    """Tell whether a row is a second thought. Two typed rows that disagree may be a slip, so they contradict."""
    if earlier.author not in ("", later.author) or not later.time:
        return False
    if earlier.overruling:
        return is_same_question(later, earlier)
    both_settle_link = {later.decision, earlier.decision} <= SETTLING
    return both_settle_link or _question(later) == _question(earlier)


def _question(placed: Correction) -> set[Hashable]:
    """Name the two things that a decision joins or parts."""
    return {*(cited.key for cited in placed.cited), placed.target and identity(placed.target)}


def _weighed(ruling: Ruling, placed: Correction, later_rulings: Sequence[Ruling]) -> Ruling:
    """Rule on a decision on a text, given the later ones on the same article."""
    rivals = [(each, each.placed) for each in later_rulings if each.placed and is_same_question(each.placed, placed)]
    if any(_replaces(later, placed) for _, later in rivals):
        return replace(ruling, outcome="replaced")
    against = [each.row for each, later in rivals if each.outcome == "holds" and not agree(later, placed)]
    return _giving_way(ruling, against) if against else ruling


def _contradicted(ruling: Ruling, placed: Correction, nearby: list[tuple[Correction, Correction]]) -> Ruling:
    """Name the later rows that contradict it alone or, failing those, all that bear on the same divisions."""

    def clashes(later: Correction) -> bool:
        groups = Groups()
        return groups.bind(later) and not groups.bind(placed)

    return _giving_way(ruling, [row for row, later in nearby if clashes(later)] or [row for row, _ in nearby])


def _giving_way(ruling: Ruling, rows: Sequence[Correction]) -> Ruling:
    against = tuple({row.id: row for row in rows}.values())
    named = "; ".join(f"line {row.line}{f', by {row.author}' if row.author else ''}" for row in against)
    reason = f"it contradicts a later row ({named})" if named else "it contradicts later rows"
    return replace(ruling, outcome="contradicted", reason=reason, against=against)
