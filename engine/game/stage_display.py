"""What a running stage shows and plays."""

from collections.abc import Iterator

from engine.game.views import Appearance, EntityView
from engine.sim.stage.appearance import colours_of, is_blinked_out
from engine.sim.stage.world import StageWorld


class StageDisplay:
    """Answers the renderer's questions about the last tick."""

    def __init__(self, world: StageWorld) -> None:
        self._world = world

    def appearances(self, left: float, right: float) -> Iterator[Appearance]:
        """Yield how to draw each actor that is between two X coordinates, and not blinked out."""
        now = self._world.now + 1
        for it in self._world.actors():
            if left < it.x < right and not is_blinked_out(self._world, it, now):
                yield Appearance(it, colours_of(it).remap, it.is_effect + it.is_holding)

    def own_remap(self, actor: EntityView) -> int:
        """Return an actor's colours, leaving aside any that an attack or low health gives it."""
        own = self._world.state.entities.get(actor.id)
        return own.effects.remap if own else 0
