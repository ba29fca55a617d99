"""Which columns are the inputs and the target, and the points that they give."""
