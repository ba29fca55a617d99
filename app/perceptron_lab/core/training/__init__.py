"""Making a run and replaying it. Whole-number scaling never leaves this package."""
