"""The Animate workspace."""
