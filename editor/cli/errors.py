"""How a command ends."""

FINE, FOUND, UNUSABLE = 0, 1, 2


class Unusable(Exception):
    """The arguments cannot be acted on. The message says why."""
