"""The parameters that take one of a few words."""

from typing import get_args

from align.concepts.geography.records import Outcome
from ingest.records import Gender
from ingest.statements.fields import FIELDS, Source, field_of_label

CHOICES: dict[str, tuple[str, ...]] = {
    "field": tuple(sorted(FIELDS)),
    "basis": get_args(Source),
    "subject": ("person", "figure"),
    "gender": (*get_args(Gender), "unknown"),
    "outcome": get_args(Outcome),
}


def choice_meant(parameter: str, text: str) -> str:
    """Give the choice that a text stands for. A field may be named by any of its labels, in any language."""
    field = field_of_label(text) if parameter == "field" else None
    return field.name if field else text
