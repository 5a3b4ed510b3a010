"""The test bench: runs one object's animation in the real game, in a small generated level."""
