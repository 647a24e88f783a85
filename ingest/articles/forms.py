"""Telling stubs and fragments from full articles."""

import re

from ingest.articles.references.labels import Label, natural_order, place_in_treatises, read_labels
from ingest.articles.synonyms import SAME_AS
from ingest.languages import pattern

MAX_STUB = 200
GLOSS_BEFORE_INDEX = 50
"""An article that was moved into a treatise often leaves a few words behind."""
MAX_TABLE_RULES = 3
LAST_WORD_LENGTH = 10
TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
NO_INITIAL = r"(?!(?<=\w )@capital\.)"
"""After a word, a capital with a full stop is an initial: `par V. Duruy`."""
POINTING_WORD = rf"(?<!\w)(?:(?P<there>@see_there)|{NO_INITIAL}@see|(?P<compare>@compare)|(?<=, )@misread_see)(?!\w)"
POINTER = r"\W*(?:(?i:@see|@compare)\.? ?|@misread_see )"
CLOSED = r"(?!(?<= @capital\w)\. @capital\w+,) ?(?:[.,;:()\d\n]|$)"
"""Matches the end of a list of labels, but not the full stop in `Fr. Hollmann, Logik`."""
MAX_OCR_NOISE = 20
NOISE = r"(?:\W|\d|\([^()]*\)|\[[^]]*\]|@no_article|\w{1,3}\b|@citing [^.]*|--.*)*+$"
"""Page numbers, labels, initials and specks of OCR may follow the pointer in a stub."""
BARE_GLOSS = r"\W*+(?:@definite |@means )?(?:[^\W\d]++\W*+){0,2}"
STARTS_MIDWAY = r"@continues (?!@possessive|@capital)"
BREAKS_OFF = r"(?:\w-|,| (?:@particle|@article|@and))$"


def stub_targets(definition: str, equivalents: list[str], language: str) -> tuple[str, ...] | None:
    """Find where a stub sends the reader, or None if it is no stub. It may first give an equivalent or a few words."""
    if len(definition) > MAX_STUB:
        return None
    same = pattern(SAME_AS, language).match(definition) if equivalents else None
    end = same.end() if same else 0
    pointer = pattern(POINTING_WORD, language).search(definition, end)
    between = definition[end : pointer.start() if pointer else None]
    if same and not TWO_LETTERS.search(between) and (not pointer or pointer["there"]):
        return tuple(equivalents)
    if not pointer:
        return None
    rest = definition[pointer.start() :]
    targets = (tuple(equivalents) or None) if pointer["there"] else _pointer_labels(rest, language)
    if targets and len(between) <= GLOSS_BEFORE_INDEX and pattern("@index$", language).search(targets[0]):
        return targets
    return targets if pattern(r"\W*" if pointer["compare"] else BARE_GLOSS, language).fullmatch(between) else None


def _pointer_labels(definition: str, language: str) -> tuple[str, ...] | None:
    """List the headwords named, if a definition is nothing but pointers. A pointer to a page or plate names none."""
    labels: list[Label] = []
    end = 0
    while pointer := pattern(POINTER, language).match(definition, end):
        listed, list_end = read_labels(definition, pointer.end(), language)
        if not (listed and pattern(CLOSED, language).match(definition, list_end)):
            break
        labels += place_in_treatises(listed, language)
        end = list_end
    ends_in_noise = labels and len(definition) - end <= MAX_OCR_NOISE
    if not (ends_in_noise or pattern(f"(?i:@see)?{NOISE}", language).match(definition, end)):
        return None
    names = [natural_order(label.text, language) for label in labels]
    # An index only says where to look for the other labels.
    return tuple([name for name in names if not pattern("@index$", language).search(name)] or names)


def is_fragment(opening: str, names: tuple[str, ...], language: str) -> bool:
    """Tell whether the text is missing, is the middle of a sentence or table, or breaks off at once."""
    # An article on two words may open by naming both: "generisch und spezifisch heißt …".
    joins_names = opening.partition(" ")[2].startswith(names[1:])
    return bool(
        not TWO_LETTERS.search(opening)
        or opening.count("|") > MAX_TABLE_RULES
        or (pattern(STARTS_MIDWAY, language).match(opening) and not joins_names)
        or (len(opening) < MAX_STUB and pattern(BREAKS_OFF, language).search(opening, len(opening) - LAST_WORD_LENGTH))
    )
