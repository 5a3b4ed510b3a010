"""The tomb's objects, which are also the starter set of a new room project."""
