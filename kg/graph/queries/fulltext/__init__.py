"""Full-text search: from what is typed to a concordance."""
