"""An animation's frames from left to right, and the tracks under them."""
