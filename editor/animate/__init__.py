"""The Animate workspace: the editor for objects, their animations, boxes and state changes."""
