"""Draws a simple random sample by permanent random numbers.

A finding's number is a hash of its name and the seed. So the sample depends on no machine or order of files, and
after a new build it keeps all the findings that a fair draw can keep.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b

from ingest.errors import InputError
from ingest.statements.properties import WIKIDATA
from kg.graph.audit.populations import POPULATIONS, STRATA, Unit, is_in_edition, read_finding
from kg.graph.audit.records import Design, Sample, Subject
from kg.graph.store.graph import StoredGraph

MAX_SIZE = 10_000
MAX_SEED = 10**12


def random_number(name: str, seed: int) -> bytes:
    return blake2b(f"{seed} {name}".encode(), digest_size=8).digest()


def check_design(subject: Subject, design: Design) -> None:
    if design.property and subject != "statements":
        raise InputError("only statements have a property")
    if design.property and design.property not in WIKIDATA:
        raise InputError(f"there is no property {design.property!r}; choose from {', '.join(WIKIDATA)}")
    if not 1 <= design.size <= MAX_SIZE:
        raise InputError(f"a sample has 1 to {MAX_SIZE:,} findings, not {design.size:,}")
    if not 0 <= design.seed <= MAX_SEED:
        raise InputError(f"a seed lies between 0 and {MAX_SEED:,}")


def draw(graph: StoredGraph, subject: Subject, design: Design) -> Sample:
    if subject not in POPULATIONS:
        raise InputError(f"{subject!r} cannot be audited; choose from {', '.join(POPULATIONS)}")
    check_design(subject, design)
    counts: Counter[str] = Counter()

    def counted_units() -> Iterator[Unit]:
        for unit in POPULATIONS[subject].units(graph, design):
            if is_in_edition(unit.name, design):
                counts[unit.stratum] += 1
                yield unit

    drawn = heapq.nsmallest(design.size, counted_units(), key=lambda unit: random_number(unit.name, design.seed))
    findings = tuple(read_finding(graph, subject, unit) for unit in drawn)
    return Sample(findings, {stratum: counts[stratum] for stratum in STRATA if counts[stratum]})
