"""The Help menu: the welcome, a first edit, the manual and the About box."""
