"""Game controls: the keyboard, gamepads and their bindings."""
