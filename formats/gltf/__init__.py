"""glTF 2.0: levels, stages and objects out, and skeletons, animations and meshes in."""
