"""Editing of side-scrolling (OpenBOR) stages."""
