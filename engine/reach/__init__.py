"""The reach search: plays a level by itself, to find the way to its end and its soft locks."""
