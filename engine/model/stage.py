"""A side-scrolling stage."""

from engine.model.base import Frozen, Id


class Stage(Frozen, frozen=True):
    id: Id
    name: str
