"""OpenBOR modules: a data folder of models, levels, sprites and sounds."""
