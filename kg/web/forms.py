"""What the address of a question says: the values of its form, and the facets that narrow its answer."""

from dataclasses import dataclass

from flask import request

from ingest.errors import InputError
from kg.graph.queries.choices import choice_meant
from kg.graph.queries.named import NamedQuery, Parameter
from kg.graph.queries.ranges import choices_of, range_of
from kg.web.site import graph

FACET_PREFIX = "only-"


@dataclass(frozen=True, slots=True)
class FormField:
    parameter: Parameter
    value: str
    choices: list[str] | None
    range: str


def given_arguments(query: NamedQuery) -> dict[str, str]:
    return {each.name: text for each in query.parameters if (text := request.args.get(each.name, "").strip())}


def chosen_facets() -> dict[str, str]:
    chosen = {name: value for name, value in request.args.items() if name.startswith(FACET_PREFIX) and value}
    return {name.removeprefix(FACET_PREFIX): value for name, value in chosen.items()}


def form_fields(query: NamedQuery, given: dict[str, str]) -> list[FormField]:
    """Describe the form. A value from the address is among the choices, so that the form never belies the answer."""
    fields = []
    for parameter in query.parameters:
        value, choices = _as_offered(parameter.name, given.get(parameter.name, "")), choices_of(graph(), parameter.name)
        if value and choices is not None and value not in choices:
            choices.append(value)
        fields.append(FormField(parameter, value, choices, range_of(graph(), parameter.name)))
    return fields


def _as_offered(parameter: str, text: str) -> str:
    """Give an edition's id for its year, and a field's name for its label."""
    try:
        return graph().find_edition(text).id if parameter in ("edition", "other") else choice_meant(parameter, text)
    except InputError:
        return text
