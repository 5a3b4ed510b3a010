"""The engine's interface: all that the editor may know of a running game."""
