"""Plain text, turned into columns of numbers and words."""
