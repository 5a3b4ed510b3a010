"""glTF 2.0: exporting levels, stages and objects; importing skeletons, animations and meshes."""
