"""One module for each part of the workbench. Each reads the request, calls the graph, and fills a template."""
