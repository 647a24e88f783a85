"""What a client of the Reconciliation Service API sends, as version 0.2 of its specification has it."""

from typing import Annotated, Literal, TypeVar

import msgspec
from flask import abort, request

from ingest.errors import InputError
from kg.graph.lookup.entities import PROPERTIES, PropertyValue

T = TypeVar("T")

BATCH_SIZE = 1000
MAX_VALUES = 50


class Reconciled(msgspec.Struct):
    """A cell that has been matched already, here or elsewhere."""

    id: str
    name: str = ""


Value = str | int | float | bool | Reconciled


class Constraint(msgspec.Struct):
    pid: str
    v: Value | Annotated[list[Value], msgspec.Meta(max_length=MAX_VALUES)]


class Query(msgspec.Struct):
    query: str | None = None
    type: str | list[str] = []
    limit: Annotated[float, msgspec.Meta(ge=1)] = 10
    properties: Annotated[list[Constraint], msgspec.Meta(max_length=MAX_VALUES)] = []
    type_strict: Literal["any", "should", "all"] = "any"

    def __post_init__(self) -> None:
        if self.query is None and not self.properties:
            raise ValueError("it needs a `query` or `properties`")

    @property
    def types(self) -> list[str]:
        return list(filter(None, [self.type] if isinstance(self.type, str) else self.type))

    @property
    def constraints(self) -> dict[str, list[PropertyValue]]:
        constraints: dict[str, list[PropertyValue]] = {}
        for each in self.properties:
            check_property(each.pid)
            for value in each.v if isinstance(each.v, list) else [each.v]:
                cells = filter(None, (value.id, value.name)) if isinstance(value, Reconciled) else [value]
                constraints.setdefault(each.pid, []).extend(cell for cell in cells if str(cell).strip())
        return {pid: values for pid, values in constraints.items() if values}


class Column(msgspec.Struct):
    id: str


class Extension(msgspec.Struct):
    ids: Annotated[list[str], msgspec.Meta(max_length=BATCH_SIZE)]
    properties: Annotated[list[Column], msgspec.Meta(max_length=MAX_VALUES)]


def check_property(name: str) -> None:
    if name not in PROPERTIES:
        raise InputError(f"there is no property {name!r}; choose from {', '.join(PROPERTIES)}")


def requested_queries() -> dict[str, Query]:
    batch = _decode(request.values["queries"], dict[str, msgspec.Raw], "`queries`")
    if len(batch) > BATCH_SIZE:
        abort(413, f"a batch has at most {BATCH_SIZE:,} queries")
    return {key: _decode(query, Query, f"the query {key!r}") for key, query in batch.items()}


def requested_extension() -> Extension:
    extension = _decode(request.values["extend"], Extension, "`extend`")
    for column in extension.properties:
        check_property(column.id)
    return extension


def _decode(text: str | msgspec.Raw, expected: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=expected)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{what} cannot be read: {error}") from error
