"""Editing a side-scrolling stage."""
