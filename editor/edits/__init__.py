"""Pure functions from a part of the model to a changed one. No Qt."""
