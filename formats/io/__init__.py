"""Safe file access: atomic writes, backups, change detection, and decoding text and JSON."""
