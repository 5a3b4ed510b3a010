"""The table of built-in functions, and those of them that need no World."""
