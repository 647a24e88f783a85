"""A union-find structure over divisions, with cannot-link constraints that no merge may break."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from ingest.records import DivisionKey, Target
from ingest.tables.corrections import Correction

NO_MATCH = Target("", None)
"""The target of a group that a person has kept from every page."""


@dataclass(eq=False, slots=True)
class Group:
    """Holds the divisions that will become one concept."""

    members: list[DivisionKey]
    target: Target | None = None
    cannot_link: set[Hashable] = field(default_factory=set)
    """The divisions, and the identities of the targets, that a person has kept from it."""

    def conflicts_with(self, other: "Group") -> bool:
        if self.target and other.target and identity(self.target) != identity(other.target):
            return True
        return self._excludes(other) or other._excludes(self)

    def _excludes(self, other: "Group") -> bool:
        if not self.cannot_link:
            return False
        return not self.cannot_link.isdisjoint([*other.members, other.target and identity(other.target)])


def identity(target: Target) -> str:
    """Identify a target by its item, which is the same in every language, or else by its page."""
    return target.qid or f"{target.language}:{target.title}"


class Groups:
    """Holds only the divisions that something was said about, which keeps a large edition cheap."""

    def __init__(self) -> None:
        self.by_member: dict[DivisionKey, Group] = {}
        self._by_target: dict[Hashable, Group] = {}

    def of(self, key: DivisionKey) -> Group:
        return self.by_member.get(key) or self.by_member.setdefault(key, Group([key]))

    def bind(self, correction: Correction) -> bool:
        """Impose a person's decision, unless it contradicts those imposed before."""
        key, other, target = correction.subject.key, correction.other, correction.target or NO_MATCH
        if correction.decision in {"wrong", "different from"}:
            return self.keep_apart(key, other.key if other else target)
        return self.join(self.of(key), self.of(other.key)) if other else self.link(key, target)

    def link(self, key: DivisionKey, target: Target) -> bool:
        """Put a division with all others that have the target, unless that breaks a rule."""
        if target == NO_MATCH:
            return self.join(self.of(key), Group([], NO_MATCH))
        linked = self._by_target.setdefault(identity(target), Group([], target))
        if linked.target and not linked.target.title:
            linked.target = target
        if key not in self.by_member and not linked.cannot_link:
            self._move([key], linked)
            return True
        return self.join(linked, self.of(key))

    def join(self, one: Group, other: Group) -> bool:
        """Merge two groups, unless that breaks a rule."""
        if one is other:
            return True
        if one.conflicts_with(other):
            return False
        small, large = sorted((one, other), key=lambda group: len(group.members))
        self._move(small.members, large)
        large.cannot_link |= small.cannot_link
        large.target = one.target or other.target
        if large.target:
            self._by_target[identity(large.target)] = large
        return True

    def keep_apart(self, key: DivisionKey, other: DivisionKey | Target) -> bool:
        """Keep a division from another or from a target, unless they are together already."""
        group = self.of(key)
        excluded = identity(other) if isinstance(other, Target) else other
        if excluded in group.members or (group.target and identity(group.target) == excluded):
            return False
        group.cannot_link.add(excluded)
        return True

    def _move(self, keys: Iterable[DivisionKey], group: Group) -> None:
        for key in keys:
            group.members.append(key)
            self.by_member[key] = group
