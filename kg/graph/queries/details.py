"""Says which rows of which named query each number of a summary counts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from kg.graph.queries.named import named_query
from kg.graph.queries.results import facet_value
from kg.graph.values import Value

_GENDERS = {"women": "female", "men": "male", "unknown": "unknown"}


@dataclass(frozen=True, slots=True)
class Details:
    """Names some rows: a query, its arguments, and the values that its columns must have."""

    query: str
    arguments: dict[str, str]
    only: dict[str, str]

    @classmethod
    def of(cls, query: str, /, **values: Value) -> "Details":
        """Take each value as an argument if the query has such a parameter, and else as a column's. None is skipped."""
        parameters = {parameter.name for parameter in named_query(query).parameters}
        texts = {name: facet_value(value) for name, value in values.items() if value is not None}
        arguments = {name: text for name, text in texts.items() if name in parameters}
        return cls(query, arguments, {name: text for name, text in texts.items() if name not in parameters})


def details_of(
    query: str, row: Mapping[str, Any], column: str, given: Mapping[str, str] | None = None
) -> Details | None:
    """Name the rows that a cell counts, or return None if it is no count. `given` has the summary's own arguments."""
    edition = row.get("edition")
    match query, column:
        case "editions", "articles":
            return Details.of("articles", edition=edition)
        case "coverage", "stretches" | "concepts":
            return Details.of(column, edition=edition)
        case "coverage", "shared" | "uncompared":
            return Details.of("concepts", edition=edition, presence=column)
        case "coverage", "alone":
            return Details.of("unique", edition=edition)
        case "coverage", "traced":
            return Details.of("unique", edition=edition, traced=True)
        case "overlap", "shared" | "absent":
            return Details.of("comparison", edition=edition, other=row["other"], presence=column)
        case "kinds", "divisions":
            return Details.of("kind", edition=edition, kind=row["kind"])
        case "kinds", "total":
            return Details.of("kind", edition=edition)
        case "women" | "centuries", "biographies":
            return Details.of("lives", edition=edition, subject="person")
        case "women", "women" | "men" | "unknown":
            return Details.of("lives", edition=edition, subject="person", gender=_GENDERS[column])
        case "women", "women_unlinked":
            return Details.of("lives", edition=edition, subject="person", gender="female", linked=False)
        case "women", "figures":
            return Details.of("lives", edition=edition, subject="figure")
        case "women", "female_figures":
            return Details.of("lives", edition=edition, subject="figure", gender="female")
        case "centuries", "lives":
            return Details.of("lives", edition=edition, subject="person", century=row["century"])
        case "centuries", "dated":
            return Details.of("lives", edition=edition, subject="person", dated=True)
        case "fields", "divisions":
            return Details.of("field", field=row["field"], edition=edition)
        case "fields", "by_label" | "by_markup" | "by_index":
            return Details.of("field", field=row["field"], edition=edition, basis=column.removeprefix("by_"))
        case "fields", "total":
            return Details.of("divisions", edition=edition)
        case "regions", "places":
            return Details.of("places", edition=edition, country=row["country"])
        case "regions", "full":
            return Details.of("places", edition=edition, country=row["country"], form="full")
        case "meridians", "printed":
            return Details.of("coordinates", edition=edition)
        case "meridians", "plotted" | "one_value_only" | "meridian_unknown" | "side_unknown" | "out_of_place":
            return Details.of("coordinates", edition=edition, outcome=column.replace("_", " "))
        case "classes", "concepts":
            return Details.of("instances", **{"class": row["qid"]})
        case "central", "referred_to_by":
            return Details.of("references", edition=edition, target_entry=row["entry"])
        case "reuse", "copied":
            (threshold,) = named_query(query).parameters
            share = (given or {}).get(threshold.name, threshold.default)
            return Details.of("copies", edition=row["later"], source=row["earlier"], share=share)
        case "reuse", "articles":
            return Details.of("articles", edition=row["later"])
    return None
