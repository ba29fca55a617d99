"""What every plot is drawn with."""
