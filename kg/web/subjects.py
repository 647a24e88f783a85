"""What a review form is about: a division, whose text must be the one that was shown, and the step before."""

from flask import abort, request

from align.concepts.rulings import Ruling
from ingest.records import DivisionKey
from ingest.storage.cache import text_digest
from kg.graph.correcting.recording import last_step
from kg.graph.lookup.articles import DivisionView, read_division
from kg.web.guards import reviewer
from kg.web.site import decisions, graph

MAX_DIVISIONS = 30
MAX_SEARCH_CHARACTERS = 500


def text_check(division: DivisionView) -> str:
    """Digest what the reviewer was shown, since a new build may give its id to another text."""
    return text_digest(f"{division.article.headword} {division.text}")


def requested_key(prefix: str = "") -> DivisionKey:
    edition, entry = request.values.get(f"{prefix}edition", ""), request.values.get(f"{prefix}entry", "")
    number = request.values.get(f"{prefix}number", "1")
    return DivisionKey(edition, entry, int(number) if number.isdecimal() and len(number) < 9 else 0)


def requested_division(prefix: str = "") -> DivisionView:
    division = read_division(graph(), requested_key(prefix)) or abort(404, "the graph has no such article")
    if request.method == "POST" and request.form.get(f"{prefix}check") != text_check(division):
        abort(409, "a new build has changed the text under this id. Read it again before you decide")
    return division


def requested_step() -> list[Ruling]:
    """List the decisions that the reviewer saved together with the one that the request names as `last`."""
    rows = last_step(decisions(), reviewer(), request.values.get("last", ""))
    return [ruling for ruling in decisions().rulings if any(ruling.row is row for row in rows)]
