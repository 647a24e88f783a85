"""The evidence that the linker weighs."""

from types import ModuleType
from typing import Any

from align.links.features import facts, names, rivals, sounds, texts
from align.scoring.features import Feature


def _features(*modules: ModuleType) -> tuple[Feature[Any], ...]:
    return tuple(value for module in modules for value in vars(module).values() if isinstance(value, Feature))


FEATURES = _features(names, sounds, texts, facts)
RIVALRY = _features(rivals)
"""These need the scores of a first pass over the others."""
