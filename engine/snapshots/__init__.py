"""Saving and restoring a running game in memory, for rewind and for searches that fork it."""
