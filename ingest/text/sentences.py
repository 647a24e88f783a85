"""Where sentences and clauses end, in texts that are full of abbreviations."""

import re

_AFTER_WHOLE_WORD = r"(?:(?<=[^\W\d_]{5}.)|(?<=[^\W\d_A-Z]{4}.))"
"""A shorter word before a full stop is mostly an abbreviation."""
_BEFORE_CAPITAL = r"(?= \W?[^\W\d_a-zß-ÿ]|$)"
_CLOSES_SENTENCE = rf"(?<=\n)|(?<=[.!?]){_AFTER_WHOLE_WORD}[\"'”»«“)]?{_BEFORE_CAPITAL}"

# Each pattern begins with its marks, as one set, and looks back from there. So a search skips the letters between them.
SENTENCE_END = re.compile(rf"[.!?\n](?:{_CLOSES_SENTENCE})")
"""Matches the punctuation that closes a sentence, or the end of a paragraph."""
CLAUSE_END = re.compile(rf"[.!?\n;:](?:{_CLOSES_SENTENCE}|(?<=[;:]){_AFTER_WHOLE_WORD}(?= |$))")


def split_sentences(text: str) -> list[str]:
    ends = [found.end() for found in SENTENCE_END.finditer(text)]
    sentences = (text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return list(filter(None, sentences))
