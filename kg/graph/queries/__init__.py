"""SPARQL and the named queries, their arguments and their results."""
