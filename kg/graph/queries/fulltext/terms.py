"""What is typed into a search, as words and phrases."""

import re
import unicodedata

from ingest.errors import InputError
from kg.graph.store.text_index import TOKEN

Term = tuple[str, ...]
"""Words that must follow each other."""

MAX_CHARACTERS = 500
MAX_WORDS = 32
WILDCARD = "*"
_QUOTATION_MARK = re.compile('["“”„«»]')
_WORD = re.compile(rf"{TOKEN.pattern}\*?")
_INNER_WILDCARD = re.compile(r"\*[^\W\d_]")
_OPERATOR = re.compile(r"\s(AND|OR|NOT)(?=\s)")


def read_terms(text: str) -> list[Term]:
    """Make a term of each phrase in double quotes, and of each other word. `New-York` is a phrase too."""
    if len(text) > MAX_CHARACTERS or len(TOKEN.findall(text)) > MAX_WORDS:
        raise InputError(f"a search has at most {MAX_WORDS} words and {MAX_CHARACTERS} characters")
    if _INNER_WILDCARD.search(text):
        raise InputError("a * can only stand for the end of a word, as in slave*")
    terms: dict[str, Term] = {}
    for place, stretch in enumerate(_QUOTATION_MARK.split(unicodedata.normalize("NFC", text))):
        is_quoted = place % 2 == 1
        if not is_quoted and (operator := _OPERATOR.search(stretch)):
            raise InputError(
                f"there is no operator {operator[1]}: a search finds the articles that have all its words. "
                "To search for this word, type it in small letters"
            )
        for typed in [stretch] if is_quoted else stretch.split():
            if words := tuple(_WORD.findall(typed)):
                terms.setdefault(" ".join(words).lower(), words)
    if not terms:
        raise InputError("there is no word or number to search for")
    return list(terms.values())
