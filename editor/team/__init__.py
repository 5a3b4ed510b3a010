"""Working with others, in the window: what has changed, and taking in changes on disk."""
