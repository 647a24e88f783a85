"""Which page a division is about."""
