"""What is the same as what."""
