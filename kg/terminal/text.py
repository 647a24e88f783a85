"""Emphasis and line breaks. An article's text never gets to steer the terminal."""

import os
import re
import shutil
import sys
from textwrap import TextWrapper

MIN_WIDTH, MAX_WIDTH = 40, 110
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def bold(text: str) -> str:
    return _styled(text, 1)


def dim(text: str) -> str:
    return _styled(text, 2)


def _styled(text: str, code: int) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() and not os.environ.get("NO_COLOR") else text


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def shorten(text: str, width: int) -> str:
    """Cut a text to a width. An IRI keeps its end, which is what tells it from others."""
    if len(text) <= width:
        return text
    return f"…{text[1 - width :]}" if text.startswith(("http://", "https://")) else f"{text[: width - 1]}…"


def paragraph(text: str, indent: int = 0, lines: int | None = None) -> str:
    width = min(max(shutil.get_terminal_size().columns, MIN_WIDTH), MAX_WIDTH)
    margin = " " * indent
    text = one_line(text[: width * (lines + 1)] if lines else text)
    wrapper = TextWrapper(width, initial_indent=margin, subsequent_indent=margin, max_lines=lines, placeholder=" …")
    return wrapper.fill(text)
