"""Pictures of the points and the boundary."""
