"""What is open now: signals, but no widgets."""
