"""The streaming TEI reader."""
