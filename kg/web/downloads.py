"""Files that the browser saves."""

import io
from collections.abc import Iterable, Sequence

from flask import Response

from kg.graph.queries.results import write_csv
from kg.graph.values import Value


def spreadsheet(columns: Sequence[str], rows: Iterable[Iterable[Value]]) -> bytes:
    """Without the byte order mark, Excel does not read the file as UTF-8."""
    write_csv(text := io.StringIO(), columns, rows)
    return text.getvalue().encode("utf-8-sig")


def download(content: str | bytes, name: str, mimetype: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
