"""Rendering of the model or a running World to pixels, without widgets."""
