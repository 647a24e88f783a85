"""Typed answers on one word, concept or article. Each follows indexes only, so it takes the same time at any size."""
