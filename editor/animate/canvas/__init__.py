"""The canvas, which shows the current frame, and its editing tools."""
