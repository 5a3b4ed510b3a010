"""Pathfinding: building boxes, overlaps and zones from sectors, and searching over them."""
