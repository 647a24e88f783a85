"""What the address of a question says: the values of its form, and the facets that narrow its answer."""

from flask import request

from kg.graph.queries.named import NamedQuery
from kg.web.tables import FACETS


def given_arguments(query: NamedQuery) -> dict[str, str]:
    return {each.name: text for each in query.parameters if (text := request.args.get(each.name, "").strip())}


def chosen_facets() -> dict[str, str]:
    return {column: value for column in FACETS if (value := request.args.get(f"only-{column}"))}
