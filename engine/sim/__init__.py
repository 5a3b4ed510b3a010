"""The World, its entities, and the steps that rule sets are composed from."""
