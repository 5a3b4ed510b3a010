"""The tomb's 3D objects, which are also the starter set of a new Tomb Raider project."""
