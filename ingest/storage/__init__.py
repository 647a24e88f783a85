"""Files, folders and caches that survive an interruption."""
