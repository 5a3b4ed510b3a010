"""Frozen data. +Y is up, a full turn is 65536, and things refer to each other by id."""
