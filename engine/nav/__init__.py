"""Sectors to boxes, overlaps and zones, and the search that creatures run over them."""
