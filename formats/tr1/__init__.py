"""Tomb Raider 1 levels for the PC: .PHD and .TUB."""
