"""Edits: pure functions that return a changed part of the model. No Qt."""
