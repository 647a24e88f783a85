"""Historical encyclopedias as one temporal knowledge graph."""
