"""Spreadsheets: one reader for each format, and the choice of a sheet that they share."""
