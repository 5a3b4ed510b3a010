"""The model or a World, as pixels. No widgets."""
