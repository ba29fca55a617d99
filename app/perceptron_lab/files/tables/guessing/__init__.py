"""Choosing a table's input and target columns, and making points from them."""
