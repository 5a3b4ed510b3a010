"""The behaviours on a stage, one for each of OpenBOR's entity types."""
