"""The pages that a reviewer may choose among: the linker's candidates, or those that a search has found."""

from dataclasses import dataclass, field
from typing import NamedTuple

from align.records import Link
from ingest.errors import InputError
from ingest.records import Target
from ingest.tables.sssom import target_curie
from kg.graph.correcting.targets import UnknownTarget, resolve_target, search_pages
from kg.web.site import graph, ledger

MAX_CHOICES = 9
"""There is one for each digit."""


class Choice(NamedTuple):
    target: Target
    lead: str
    confidence: float | None = None

    @property
    def name(self) -> str:
        """This name outlasts a build."""
        return target_curie(self.target)


@dataclass(frozen=True, slots=True)
class Found:
    choices: list[Choice] = field(default_factory=list)
    problem: str = ""
    may_insist: bool = False


def candidates(link: Link | None) -> list[Choice]:
    """List a link's candidates. A target that came from a counterpart or a person is among them."""
    if not link:
        return []
    rated: list[tuple[Target, float | None]] = list(link.candidates[:MAX_CHOICES])
    if link.target and all(target != link.target for target, _ in rated):
        rated.insert(0, (link.target, None if link.method == "person" else link.confidence))
    return [Choice(target, lead_of(target), confidence) for target, confidence in rated[:MAX_CHOICES]]


def lead_of(target: Target) -> str:
    """Read a page's opening from the graph's notes, which have the best few, or else from its index."""
    return graph().notes.lead(target) or ledger().pages.lead(target)


def find_pages(text: str, language: str) -> Found:
    """List first what a text names exactly, and then the pages that go by a similar name."""
    pages = ledger().pages
    similar = [Choice(*found) for found in search_pages(pages, text, language, MAX_CHOICES).items()]
    try:
        target, is_checked, lead = resolve_target(pages, text, language, suggest=False)
    except InputError as error:
        return Found(similar, str(error), may_insist=isinstance(error, UnknownTarget))
    exact = Choice(target, (lead or lead_of(target)) if is_checked else "This could not be checked against a source.")
    return Found([exact, *(choice for choice in similar if choice.target != target)][:MAX_CHOICES])
