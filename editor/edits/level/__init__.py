"""Edits of rooms and stages, and of what stands in them."""
