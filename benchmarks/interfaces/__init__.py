"""Every command, export, named query, Python call and page, timed at two sizes ten times apart."""
