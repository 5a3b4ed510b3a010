"""The samples and the music that a running game plays."""

from typing import NamedTuple

from engine.model.base import Id


class Voice(NamedTuple):
    """A sample that is playing: in rooms any sound, and on a stage one that a script started."""

    file: Id
    tick: int
    """The tick of the run on which it began."""
    loudness: float
    speed: int
    """In hundredths."""
    loops: bool


class Track(NamedTuple):
    """A piece of music to play."""

    file: Id
    """Its path under `assets/`, which may lack the file's ending."""
    offset: int = 0
    """Where it starts again: in bytes of sound for a .bor file, and in samples for an .ogg."""
    loops: bool = True
    starts: int = 0
    """Counts the pieces that have been started, so that the same one can begin anew."""
