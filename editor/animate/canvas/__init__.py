"""The current frame, and the tools that work on it."""
