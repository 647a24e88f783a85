"""Folds for cross-validation."""

import zlib

FOLDS = 5


def fold_of(word: str, folds: int = FOLDS) -> int:
    """Assign a word its fold by a hash, so that it has the same one in every table and edition."""
    return zlib.crc32(word.encode()) % folds
