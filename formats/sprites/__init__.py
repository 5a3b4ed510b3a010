"""Importing art: numbered images, sprite sheets, animated GIFs and sounds."""
