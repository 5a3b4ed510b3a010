"""Behaviours: the logic of each type of entity, chosen by its object's `behaviour`."""
