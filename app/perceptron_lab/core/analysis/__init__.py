"""What can be worked out about the points, or about a run."""
