"""The commands' exit statuses, and the error for unusable arguments."""

EXIT_OK, EXIT_FOUND, EXIT_UNUSABLE = 0, 1, 2
EXIT_INTERRUPTED = 130


class UsageError(Exception):
    """The arguments cannot be acted on. The message says why, with one argument to a line."""
