"""The test bench: one object in the real World, in a small place that is built round it."""
