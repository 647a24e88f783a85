"""Taking a decision on a built graph: naming its divisions and pages, and adding it to the log."""
