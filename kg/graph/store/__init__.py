"""A graph's folder: the files that last, and the indexes that are made from them."""
