"""What a creature remembers, and what it knows on one tick."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.navigation import NO_BOX, Navigation
from engine.model.species import Mood
from engine.nav.search import Search
from engine.nav.steering import Spot


@dataclass(slots=True)
class Mind:
    mood: Mood = Mood.BORED
    box: int = NO_BOX
    search: Search = field(default_factory=Search)
    destination: Spot = (0, 0)
    came_from: Spot = (0, 0)
    has_struck: bool = False
    navigation: Navigation | None = None
    """The one that its box numbers belong to."""


class Sighting(NamedTuple):
    """The hero, as a creature finds it."""

    box: int
    reachable: bool
    distance_squared: int
    ahead: bool
