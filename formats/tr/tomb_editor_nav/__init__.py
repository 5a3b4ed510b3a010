"""Boxes, overlaps and zones as Tomb Editor makes them, for compiling the projects made in it.

Its boxes overlap and cross portals, so one edit can change those of many rooms. The map and Play
therefore keep to `engine.nav`, which redoes only the rooms near an edit.
"""
