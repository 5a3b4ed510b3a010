"""The game round the stages: its set, its screens, and players who join in."""
