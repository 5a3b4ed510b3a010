"""Comparing what was saved with what is read back, whose text has been brought up to date."""

from engine.model.base import Table
from engine.model.source_text import without_source


def fields(value):
    """Return an object, an animation, a stage or a table of them without its text."""
    return Table(map(without_source, value)) if isinstance(value, Table) else without_source(value)
