"""Looking back at a run: rewind history, and the trails of its entities."""
