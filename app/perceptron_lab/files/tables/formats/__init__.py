"""Converting each file format into plain text with one row on each line."""
