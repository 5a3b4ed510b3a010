"""How a command ends."""

FINE, UNUSABLE = 0, 2


class Unusable(Exception):
    """The arguments cannot be acted on. The message says why."""
