"""The editor: edits, rendering, the window and the command line."""
