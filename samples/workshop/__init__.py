"""Generators of the sample projects: their art, sounds, levels and recordings."""
