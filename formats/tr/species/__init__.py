"""The game's built-in creatures as species, which a level file does not hold."""
