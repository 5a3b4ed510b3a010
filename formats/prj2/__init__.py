"""Tomb Editor's projects: .prj2 files, with the libraries and textures that they name."""
