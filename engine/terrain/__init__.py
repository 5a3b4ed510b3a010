"""Floor, ceiling and walls at a point."""
