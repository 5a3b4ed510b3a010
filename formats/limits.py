"""How large a thing may be before it is refused. Real work stays far below each."""

MEGABYTE = 1 << 20

LARGEST_FILE = 256 * MEGABYTE
LARGEST_TEXT = 16 * MEGABYTE
