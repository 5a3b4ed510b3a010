"""How large a thing may be before it is refused. Real work stays far below each."""

MEGABYTE = 1 << 20

LARGEST_FILE = 256 * MEGABYTE
LARGEST_TEXT = 16 * MEGABYTE
LARGEST_NUMBER = (1 << 31) - 1
MOST_VALUES = 500_000
"""Lists and objects in one JSON file."""
