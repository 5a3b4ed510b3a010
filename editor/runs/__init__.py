"""Playing recordings without a window: to check what they expect, and to add them up. No Qt."""
