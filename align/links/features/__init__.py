"""The evidence that the linker weighs."""

from align.links.features import facts, meanings, names, rivals, sounds, statements, texts
from align.scoring.features import features_in

FEATURES = features_in(names, sounds, texts, meanings, facts, statements)
OF_WORD_VECTORS = features_in(meanings)
OF_THE_SENTENCE_MODEL = (texts.similar_meaning, texts.similar_meaning_under_the_same_name, texts.similar_definition)
"""Beside word vectors these add nothing, and they take a fifth of the time."""
RIVALRY = features_in(rivals)
"""These need the scores of a first pass over the others."""
