"""Recorded runs: one small text file each, in a project or beside a game's own file."""
