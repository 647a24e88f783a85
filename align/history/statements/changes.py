"""Sets each edition's statements on a concept against those of the last earlier edition that spoke of the matter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from align.history.series import last_before
from align.history.statements.claims import Claim, is_copied, may_be_misread_number, may_be_same_name
from align.history.statements.lands import Lands, land_key
from align.properties import CONTAINING, ON_WATERS, SCENES
from align.records import Concept, StatementChange, StatementKey, StatementObject
from ingest.languages import may_be_same_language
from ingest.records import Article, DivisionKey, Edition

RELATIVES = ("child_of", "parent_of", "spouse_of", "sibling_of", "pupil_of")
NUMBERS = ("population", "born", "died")
COMPARED = frozenset([*CONTAINING, *ON_WATERS, *SCENES, *RELATIVES, *NUMBERS])
"""Nouns are left out, since `town` for `city` is a change of words, and degrees, whose slips look like revisions."""
WELL_KNOWN = 4
"""A land that two editions name this often would be named with another, if one lay in the other."""

Pair = tuple[Claim, Claim]


def find_statement_changes(
    editions: Sequence[Edition],
    article_of: Mapping[DivisionKey, Article],
    concepts: Iterable[Concept],
    objects: Iterable[StatementObject],
) -> Iterator[StatementChange]:
    comparer = Comparer(editions, article_of, objects)
    for concept in concepts:
        if concept.divisions[0].edition != concept.divisions[-1].edition:
            yield from (StatementChange(earlier.key, later.key) for earlier, later in comparer.changes(concept))


class Comparer:
    """Holds what the editions say elsewhere, which shows whether two names are rivals."""

    def __init__(
        self, editions: Sequence[Edition], article_of: Mapping[DivisionKey, Article], objects: Iterable[StatementObject]
    ) -> None:
        self._editions = {edition.id: edition for edition in editions}
        self._article_of = article_of
        self._objects: dict[StatementKey, Concept] = {found.statement: found.concept for found in objects}
        self._lands_by_edition: dict[str, Lands] = {}

    def changes(self, concept: Concept) -> Iterator[Pair]:
        claims: dict[str, dict[str, list[Claim]]] = defaultdict(lambda: defaultdict(list))
        for key in concept.divisions:
            article = self._article_of[key]
            division = article.division(key)
            for statement in division.statements if article.form != "fragment" else ():
                if statement.property in COMPARED:
                    claims[statement.property][key.edition].append(Claim(article, division, statement))
        for property, by_edition in claims.items():
            for edition, later in by_edition.items():
                if earlier := self._predecessor(self._editions[edition], by_edition, property):
                    yield from self._differences(property, by_edition[earlier], later)

    def _predecessor(self, edition: Edition, others: Iterable[str], property: str) -> str | None:
        """Choose the last earlier edition, of the same series if one is. Names are compared within a language."""
        earlier = [
            other
            for other in map(self._editions.__getitem__, others)
            if edition.year is not None and other.year is not None and other.year < edition.year
            if property in NUMBERS or may_be_same_language(other.language, edition.language)
        ]
        return last_before(edition, earlier).id if earlier else None

    def _differences(self, property: str, earlier: list[Claim], later: list[Claim]) -> Iterator[Pair]:
        old, new = ({claim.statement.value for claim in claims} for claims in (earlier, later))
        if old <= new or new <= old or (property in NUMBERS and old & new):
            return
        if property in NUMBERS:
            if not may_be_misread_number(earlier[0], later[0]):
                yield earlier[0], later[0]
            return
        dropped, added = self._unmatched(earlier, later), self._unmatched(later, earlier)
        kept = [claim for claim in later if claim not in added]
        paired: list[Claim] = []
        for pair in product(self._widest_first(dropped), self._widest_first(added)):
            if not any(claim in paired for claim in pair) and self._are_rivals(property, pair, kept):
                paired += pair
                yield pair

    def _unmatched(self, claims: list[Claim], others: list[Claim]) -> list[Claim]:
        """Keep the names that the other edition's text does not have in any form."""
        names = {claim.name for claim in claims}
        # A name that both have is no misreading of a further one, as `France` would be of `Franche Comté`.
        unshared = [other for other in others if other.name not in names]
        return [
            claim
            for claim in claims
            if not any(self._mean_the_same(claim, other) or other.speaks_of(claim) for other in others)
            if not any(may_be_same_name(claim, other) for other in unshared)
        ]

    def _mean_the_same(self, claim: Claim, other: Claim) -> bool:
        meant = self._objects.get(claim.key)
        return claim.name == other.name or (meant is not None and meant is self._objects.get(other.key))

    def _are_rivals(self, property: str, pair: Pair, kept: list[Claim]) -> bool:
        """Tell whether the later name stands instead of the earlier, and not beside it, within it or around it."""
        earlier, later = pair
        if property in RELATIVES:
            return is_copied(earlier, later)
        if property in ON_WATERS:
            return earlier.last_noun == later.last_noun
        if self._are_nested(pair, kept):
            return False
        if property == "located_in":
            are_well_known = min(map(self._uses, pair)) >= WELL_KNOWN
            return are_well_known or is_copied(earlier, later) or (later.is_district and bool(kept))
        return property == "capital_of" or earlier.last_noun == later.last_noun

    def _are_nested(self, pair: Pair, kept: list[Claim]) -> bool:
        """Tell whether the editions put one land in the other, or have one inside a kept land and one around it."""
        before, after = (self._lands(claim) for claim in pair)
        old, new = map(_land, pair)
        # A later work may name a new district together with the late province.
        if before.names_together(old, new) or (before.uses[new] and after.names_together(old, new)):
            return True
        narrower, wider = sorted(map(self._uses, pair))
        return any(narrower < self._uses(claim) < wider for claim in kept)

    def _widest_first(self, claims: list[Claim]) -> list[Claim]:
        return sorted(claims, key=self._uses, reverse=True)

    def _uses(self, claim: Claim) -> int:
        return self._lands(claim).uses[_land(claim)]

    def _lands(self, claim: Claim) -> Lands:
        edition = claim.article.edition
        if edition not in self._lands_by_edition:
            own = (article for key, article in self._article_of.items() if key.edition == edition and key.number == 1)
            self._lands_by_edition[edition] = Lands(own)
        return self._lands_by_edition[edition]


def _land(claim: Claim) -> str:
    return land_key(str(claim.statement.value), claim.article.language)
