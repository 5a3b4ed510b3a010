"""Compiled Tomb Raider levels for the PC, and what each game has built in."""
