"""Keeping a search to an edition, a kind, a field or a form, and counting by these."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

import numpy as np

from align.arrays import Rows
from align.records import Kind
from ingest.errors import InputError
from ingest.statements.fields import FIELDS, field_of_label
from kg.graph.queries.fulltext.occurrences import Mask
from kg.graph.store.graph import StoredGraph
from kg.graph.store.text_index import Stratum

Facet = Literal["edition", "kind", "field"]


@dataclass(frozen=True, slots=True)
class Narrowing:
    """Says which lines to keep. An empty value keeps all."""

    edition: str = ""
    kind: str = ""
    field: str = ""
    form: str = ""
    """This is the label of a spelling."""

    def resolve(self, graph: StoredGraph) -> "Narrowing":
        """Refuse names that the graph lacks. An edition may be named by its year, and a field by a label."""
        edition = self.edition and graph.find_edition(self.edition).id
        if self.kind not in ("", *get_args(Kind)):
            raise InputError(f"there is no kind {self.kind!r}; the kinds are {', '.join(get_args(Kind))}")
        return Narrowing(edition, self.kind, self.field and _find_field(graph, self.field), self.form)


class StratumFilter:
    """Tells which strata a narrowing admits."""

    def __init__(self, strata: Sequence[Stratum], narrowing: Narrowing) -> None:
        self._strata = strata
        self._masks = {
            facet: np.array([chosen in _counted_under(facet, getattr(stratum, facet)) for stratum in strata], bool)
            for facet in get_args(Facet)
            if (chosen := getattr(narrowing, facet))
        }

    def admitted(self, but: Facet | None = None) -> Mask:
        mask = np.ones(len(self._strata), bool)
        for facet in self._masks.keys() - {but}:
            mask &= self._masks[facet]
        return mask

    def totals(self, facet: Facet, amounts: Rows) -> Counter[str]:
        """Sum an amount of each stratum for each value of a facet, with the rest of the narrowing as it is."""
        totals: Counter[str] = Counter()
        for stratum, amount in zip(self._strata, (amounts * self.admitted(but=facet)).tolist(), strict=True):
            if amount:
                for value in _counted_under(facet, getattr(stratum, facet)):
                    totals[value] += amount
        return totals


@cache
def _counted_under(facet: Facet, value: str) -> tuple[str, ...]:
    """A field is also part of the broader ones, and what is unknown counts nowhere."""
    if facet == "field" and value in FIELDS:
        return FIELDS[value].lineage
    return (value,) if value else ()


def _find_field(graph: StoredGraph, label: str) -> str:
    present = sorted({name for stratum in graph.text_index.strata for name in _counted_under("field", stratum.field)})
    if not present:
        raise InputError("the graph names no division's field; if an earlier release built it, build it again")
    if not (field := FIELDS.get(label) or field_of_label(label)):
        raise InputError(f"there is no field {label!r}; the graph has {', '.join(present)}")
    return field.name
