"""Rules for words and sentences that hold wherever a text comes from."""
