"""Runs the reach search in worker processes, and puts what it finds into words."""
