"""What is new about a novel sense: its headword, a bearer of the name, or a meaning."""

from collections.abc import Mapping

from align.records import Kind, Novelty, Sense
from ingest.records import DivisionKey

NAMED_KINDS = ("person", "location")
"""One more person or place of a name gives the name no new meaning."""


def novelty_of(sense: Sense, kinds: Mapping[DivisionKey, Kind]) -> Novelty | None:
    """Tell what is new, if the sense is novel in any edition."""
    if all(status != "novel" for _, status in sense.statuses):
        return None
    if not sense.is_word_older:
        return "headword"
    return "namesake" if sense.divisions and kinds.get(sense.divisions[0]) in NAMED_KINDS else "meaning"
