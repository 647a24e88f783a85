"""What a division says of its subject."""
