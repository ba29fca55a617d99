"""Listing the plausible readings of a table, and making points from one."""
