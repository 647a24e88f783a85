"""The workbench: web pages on a built graph, and its SPARQL endpoint."""
