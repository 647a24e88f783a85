"""Splits a page's title into a name and a qualifier."""

import re

_QUALIFIER = re.compile(r" \([^()]*\)$")
QUALIFIED = re.compile(r"(.+?)(?: \((.*)\)|, (.*))?")
NUMBERING = re.compile(r"(?:\w+ )?\d\d?")
"""Such a qualifier only counts namesakes, and says nothing of them."""


def bare_title(title: str) -> str:
    """Drop a title's qualifier: `Merkur (Planet)` becomes `Merkur`."""
    return _QUALIFIER.sub("", title) if title.endswith(")") else title


def split_title(title: str) -> tuple[str, str]:
    """`Aries (constellation)` and `London, Ontario` are a name and a qualifier."""
    if ("(" in title or "," in title) and (found := QUALIFIED.fullmatch(title)):
        qualifier = found[2] or found[3] or ""
        return found[1], "" if NUMBERING.fullmatch(qualifier) else qualifier
    return title, ""
