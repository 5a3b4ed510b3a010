"""How an actor looks on a tick: whether it is blinked out, and its colours."""

from typing import Final

from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import OWN_REMAP

_FLASH_PERIOD: Final = 20
_FLASH_LENGTH: Final = 5


def is_blinked_out(actor: Actor, now: int) -> bool:
    """Return whether a blinking actor is invisible on this tick."""
    return actor.effects.is_blinking and now % _FLASH_PERIOD < _FLASH_PERIOD // 2


def remap_of(actor: Actor, now: int) -> int:
    """Return the remap to draw an actor with: an attack's, that of low health, or its own."""
    if actor.effects.forced_remap != OWN_REMAP:
        return actor.effects.forced_remap
    if (entry := actor.entry) and entry.dying_remap and 0 < actor.health <= entry.dying_slowly:
        is_fast = actor.health <= entry.dying_fast
        if now % (2 * _FLASH_LENGTH if is_fast else _FLASH_PERIOD) < _FLASH_LENGTH:
            return (is_fast and entry.dying_fast_remap) or entry.dying_remap
    return actor.effects.remap
