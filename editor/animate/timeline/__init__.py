"""The timeline: an animation's frames from left to right, with tracks under them."""
