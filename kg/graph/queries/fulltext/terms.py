"""What is typed into a search, as words and phrases."""

import re
import unicodedata

from ingest.errors import InputError
from kg.graph.store.text_index import TOKEN

Term = tuple[str, ...]
"""Words that must follow each other."""

MAX_CHARACTERS = 500
MAX_WORDS = 32
_QUOTATION_MARK = re.compile('["“”„«»]')


def read_terms(text: str) -> list[Term]:
    """Make a term of each phrase in double quotes, and of each other word. `New-York` is a phrase too."""
    if len(text) > MAX_CHARACTERS or len(TOKEN.findall(text)) > MAX_WORDS:
        raise InputError(f"a search has at most {MAX_WORDS} words and {MAX_CHARACTERS} characters")
    terms: dict[str, Term] = {}
    for place, stretch in enumerate(_QUOTATION_MARK.split(unicodedata.normalize("NFC", text))):
        is_quoted = place % 2 == 1
        for typed in [stretch] if is_quoted else stretch.split():
            if words := tuple(TOKEN.findall(typed)):
                terms.setdefault(" ".join(words).lower(), words)
    if not terms:
        raise InputError("there is no word or number to search for")
    return list(terms.values())
