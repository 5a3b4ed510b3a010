"""The commands' exit statuses, and the error for unusable arguments."""

FINE, FOUND, UNUSABLE = 0, 1, 2
INTERRUPTED = 130


class Unusable(Exception):
    """The arguments cannot be acted on. The message says why, with one argument to a line."""
