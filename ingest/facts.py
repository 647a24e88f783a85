"""What an opening says of its subject."""

import re

from ingest.records import Facts


def read_facts(text: str, language: str) -> Facts:
    return Facts(years=tuple(dict.fromkeys(map(int, re.findall(r"\b1\d{3}\b", text)))))
