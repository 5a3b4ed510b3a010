"""The geometry of rooms and stages: floors, ceilings and walls at a point, and room meshes."""
