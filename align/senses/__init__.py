"""Finds which usages of a word have the same sense, and which senses are new."""
