"""How an actor is drawn on one tick."""

from engine.sim.stage.actor import Actor

_FLASH_PERIOD, _FLASH_LENGTH = 20, 5


def is_blinked_out(actor: Actor, now: int) -> bool:
    """Return whether a blinking actor is invisible on this tick."""
    return now < actor.effects.blink_until and now % _FLASH_PERIOD < _FLASH_PERIOD // 2


def remap_of(actor: Actor, now: int) -> int:
    """Return the remap to draw an actor with: an attack's, that of low health, or its own."""
    if now < actor.effects.forced_remap_until:
        return actor.effects.forced_remap
    if (entry := actor.entry) and entry.dying_remap and 0 < actor.health <= entry.dying_slowly:
        period = 2 * _FLASH_LENGTH if actor.health <= entry.dying_fast else _FLASH_PERIOD
        if now % period < _FLASH_LENGTH:
            return entry.dying_remap
    return actor.effects.remap
