"""Doing long work without holding up the window."""
