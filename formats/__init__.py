"""File formats: reading them into the model, and writing them from it. No Qt."""
