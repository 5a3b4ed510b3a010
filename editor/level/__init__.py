"""The Level workspace."""
