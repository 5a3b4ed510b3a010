"""The explorer: the hero of a level of rooms, driven by a table of states."""
