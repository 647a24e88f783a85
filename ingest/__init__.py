"""What comes in, as plain typed records."""
