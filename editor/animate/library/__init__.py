"""The list of objects and animations, and all that brings new ones and new art into it."""
