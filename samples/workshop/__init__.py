"""The code that draws the samples' art and builds their levels."""
