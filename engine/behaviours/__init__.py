"""What entities decide, by the name that an object's `behaviour` gives."""
