"""Answers laid out for a terminal. Plain strings serve, since loading a layout library would double a lookup's time."""
