"""What changed between editions: presence and absence, revisions, and old and novel senses."""
