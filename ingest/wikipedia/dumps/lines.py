"""Reads a stream of JSON lines as text."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

from ingest.errors import InputError

NumberedLine = tuple[int, str]
"""A line's number and its text."""


def numbered_lines(file: Path, stream: io.BufferedReader) -> Iterator[NumberedLine]:
    """Yield the lines that are not blank."""
    encoding = json.detect_encoding(stream.peek())
    try:
        for number, line in enumerate(io.TextIOWrapper(stream, encoding), 1):
            if not line.isspace():
                yield number, line
    except UnicodeError as error:
        raise InputError.at(file, "is not in UTF-8; save it as that") from error
