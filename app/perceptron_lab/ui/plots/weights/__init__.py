"""Pictures of weight space."""
