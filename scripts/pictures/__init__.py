"""The manual's pictures. Each is a function that brings a window to the moment that it shows."""
