"""Comparing and merging projects, in a designer's words. No Qt."""
