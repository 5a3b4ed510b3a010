"""Replaying recordings without a window, as tests and for heat maps. No Qt."""
