"""Runs, steps and lines put into words."""
