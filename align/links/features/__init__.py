"""The evidence that the linker weighs."""

from align.links.features import facts, names, rivals, sounds, texts
from align.scoring.features import features_in

FEATURES = features_in(names, sounds, texts, facts)
RIVALRY = features_in(rivals)
"""These need the scores of a first pass over the others."""
