"""Parsing plain text into columns of numbers and words."""
