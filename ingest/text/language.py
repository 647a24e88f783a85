"""Detection of the language that a text is written in."""

from functools import cache
from typing import Any

from ingest.records import UNDETERMINED
from ingest.text.folding import modern_type

MIN_PROBABILITY = 0.8


def detect_language(text: str) -> str:
    """Return the tag of the text's language, or `und` if the text does not show it clearly."""
    language, _ = _identifier().classify(modern_type(text))
    return UNDETERMINED if language == "zxx" else str(language)  # "zxx" is the tag for text in no language.


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True, min_confidence=MIN_PROBABILITY)
