"""What the `kg train` commands learn from."""
