"""Records as triples, the store, and the ways out of it."""
