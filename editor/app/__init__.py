"""Start-up and the main window: the only package that names every other."""
