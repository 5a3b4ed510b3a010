"""Edits of rooms and stages, and of the objects in them."""
