"""How a command ends."""

FINE, FOUND, UNUSABLE = 0, 1, 2
INTERRUPTED = 130


class Unusable(Exception):
    """The arguments cannot be acted on. The message says why, with one argument to a line."""
