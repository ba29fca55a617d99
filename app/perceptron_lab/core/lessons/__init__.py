"""What lessons may quote about a run."""
