"""The simulation core: World, entities, and the steps that rule sets are composed from."""
