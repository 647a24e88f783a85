"""Pages and Wikidata facts, from an offline index or the live API."""
