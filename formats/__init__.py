"""Bytes to the model and back. No Qt."""
