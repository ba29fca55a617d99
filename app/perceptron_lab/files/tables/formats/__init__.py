"""Each format of table, turned into plain text with one row on each line."""
