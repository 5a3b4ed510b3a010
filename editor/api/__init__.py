"""The public Python API for scripts. All other modules may change between releases.

It takes and returns only names, numbers and its own types, so that the model stays free to change.
See docs/api.md.
"""

from editor.api.animation import Animation
from editor.api.common import Error
from editor.api.document import Document, load
from editor.api.level import Item, Level, Sector, Trigger
from editor.api.reach import Reach, SoftLock
from editor.api.run import Entity, Event, Run

__all__ = [
    "Animation",
    "Document",
    "Entity",
    "Error",
    "Event",
    "Item",
    "Level",
    "Reach",
    "Run",
    "Sector",
    "SoftLock",
    "Trigger",
    "load",
]
