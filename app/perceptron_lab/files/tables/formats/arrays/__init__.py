"""Files of named arrays: one reader for each format, and the search for points among them."""
