"""Generates the manual's reference pages: `python -m scripts.reference`."""
