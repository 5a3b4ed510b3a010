"""The immutable project data. +Y is up, a full turn is 65536, and references are ids."""
