"""Arrays, decimals and geometry, which know nothing of perceptrons."""
