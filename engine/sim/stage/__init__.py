"""The game on a side-scrolling stage: its site, and the steps that only make sense there."""
