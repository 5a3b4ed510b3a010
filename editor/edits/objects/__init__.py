"""Edits of objects, their animations and their art."""
