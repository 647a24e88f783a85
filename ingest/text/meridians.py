"""Prime meridians by their names, and the sentences in which a work says which one it counts from."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ingest.text.folding import fold

SENTENCE_REACH = 200
SENTENCE_BREAK = re.compile(r"(?<=\w\w\w)[.!?] |[;\n]")


class Meridian(NamedTuple):
    name: str
    offset: float
    """It lies so many degrees east of Greenwich."""


_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MERIDIANS = {name: Meridian(name, table["offset"]) for name, table in _DATA["meridians"].items()}
_BY_NAME = {
    fold(spelling): MERIDIANS[name]
    for name, table in _DATA["meridians"].items()
    for spelling in (name, *table["names"])
}
_TOPICS = [re.compile(topic) for topic in _DATA["declaration"]["topic"]]
"""Each is searched for alone, since a pattern that begins with plain letters is found several times as fast."""
_OWN_USE, _COUNTING = (
    re.compile(rf"\b(?:{'|'.join(_DATA['declaration'][part])})\b", re.IGNORECASE) for part in ("own_use", "counting")
)


def find_meridian(name: str | float) -> Meridian | None:
    """Find a meridian by any of its names, or make one from its degrees east of Greenwich."""
    if isinstance(name, str):
        return _BY_NAME.get(fold(name))
    return Meridian(f"{abs(name):g}° {'west' if name < 0 else 'east'} of Greenwich", name)


def declared_meridians(text: str) -> Iterator[tuple[Meridian, str]]:
    """Yield each sentence such as `In this work, longitudes are reckoned from Ferro`, after its meridian."""
    for topic in (found for each in _TOPICS for found in each.finditer(text)):
        before = SENTENCE_BREAK.split(text[max(0, topic.start() - SENTENCE_REACH) : topic.start()])[-1]
        after = SENTENCE_BREAK.split(text[topic.start() : topic.start() + SENTENCE_REACH])[0]
        sentence = before + after
        if _OWN_USE.search(sentence) and _COUNTING.search(sentence):
            named = {find_meridian(word) for word in re.findall(r"\b[A-Z]\w+", sentence)} - {None}
            if len(named) == 1 and (meridian := named.pop()):
                yield meridian, sentence.strip()
