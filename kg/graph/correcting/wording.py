"""Decisions on texts in words, for the terminal and the pages alike."""

from textwrap import shorten

from ingest.tables.corrections import Correction
from ingest.tables.overrulings import ON_USAGES

QUOTED_CHARACTERS = 70
KINDS = {
    "person": "a real person",
    "figure": "a figure of myth or fiction",
    "place": "a place",
    "object": "an object",
    "abstract": "something abstract",
}
ON_WORDS = {
    "no reference": "{} is no cross-reference",
    "article": "another article begins at {}",
    "no article": "no other article begins at {}",
    "division": "another division begins at {}",
    "no division": "no other division begins at {}",
}


def said_of_text(row: Correction) -> str:
    """Word a decision without its subject. The article that it names, if any, is to follow."""
    said, value = row.overruling, row.stated_value
    assert said
    words = f"“{shorten(said.quote.words, QUOTED_CHARACTERS, placeholder=' …')}”" if said.quote else ""
    if row.decision in ON_WORDS:
        return ON_WORDS[row.decision].format(words)
    if row.decision == "means":
        return f"the name {words} means{'' if row.other else ' nothing that the graph has'}"
    if row.decision == "refers to":
        return f"the cross-reference {words} leads to{'' if row.other else ' no article in the files'}"
    if row.decision in ON_USAGES:
        return "its meaning is used in" if row.other else f"its meaning is not used in {value}"
    if row.is_denial:
        return f"it does not state {said.property.replace('_', ' ')}: {value}"
    if said.property == "kind":
        return f"it is about {KINDS[value]}"
    if said.property == "gender":
        return f"its subject is {value}" if value else "its subject has no known gender"
    return f"it states {said.property.replace('_', ' ')}: {value}{f', in the words {words}' if words else ''}"
