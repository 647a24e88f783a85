"""The evidence that the linker weighs."""

from align.links.features import facts, meanings, names, rivals, sounds, statements, texts
from align.scoring.features import features_in

FEATURES = features_in(names, sounds, texts, meanings, facts, statements)
OF_WORD_VECTORS = features_in(meanings)
RIVALRY = features_in(rivals)
"""These need the scores of a first pass over the others."""
