"""What the user chooses: the points, the settings and what is shown."""
