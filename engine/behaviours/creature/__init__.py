"""Enemy AI in rooms: one behaviour for every animal and gunman, set up by its `Species`."""
