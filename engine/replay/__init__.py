"""Looking back at a run: rewind history, trails and explanations."""
