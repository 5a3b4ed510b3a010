"""The update order on a stage, and the small steps: reading buttons, thinking and animating."""

from collections.abc import Callable
from typing import Final

from engine.model.openbor_enums import Facing
from engine.sim.animation import advance_frame
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.stage.actor import SECOND, Actor
from engine.sim.stage.world import StageWorld

_LONGEST_GAP: Final = 50
_LONGEST_SEQUENCE: Final = 27


def read_pads(world: StageWorld) -> None:
    """Update each player's held, pending and released buttons, and its input history."""
    now, buttons = world.state.tick, world.state.buttons
    for pad in world.memory.pads:
        held = (
            frozenset([own for name, own in pad.names if name in buttons]) if buttons else buttons
        )
        pressed = held - pad.held
        pad.held, pad.released = held, pad.held - held
        actor = pad.actor
        if pad.released and actor and pad.history and actor.clock.thought_at < pad.history[-1][0]:
            for button in sorted(pad.released & pad.history[-1][1]):
                cause = Phrase("it was let go before {} could act", actor.name)
                record_ignored(world, actor, button, cause)
        pad.pending = (pad.pending | pressed) & held
        if pad.history and now - pad.history[-1][0] > _LONGEST_GAP:
            pad.history.clear()
        if pressed and actor:
            if direction := -1 if "left" in pressed else int("right" in pressed):
                pressed |= {"forward" if direction == actor.facing else "back"}
            pad.history = [*pad.history[-_LONGEST_SEQUENCE:], (now, pressed)]


def actors_to_update(world: StageWorld) -> list[Actor]:
    """Return the actors in update order, except those created on this tick."""
    now = world.state.tick
    return [actor for actor in world.memory.slots if actor.clock.born != now]


def compact_slots(
    world: StageWorld, steps: tuple[Callable[[StageWorld, Actor], None], ...] = ()
) -> None:
    """Run `steps` on each actor, and close the gaps that removed actors left in the update order.

    As in OpenBOR, an actor that moves up in the order misses those steps on this tick.
    """
    memory = world.memory
    had_gaps, missed = memory.vacant > 0, False
    for actor in memory.slots if steps else []:
        if actor.is_gone:
            missed = had_gaps
        elif missed:
            actor.motion.step_x = actor.motion.step_z = 0.0
        else:
            for step in steps:
                step(world, actor)
    if memory.vacant and (had_gaps or not steps):
        memory.slots, memory.vacant = world.actors(), 0
        for place, actor in enumerate(memory.slots):
            actor.slot = place


def stay_frozen(world: StageWorld, actor: Actor) -> bool:
    """Delay a frozen actor by one tick, and return whether it is frozen."""
    if actor.clock.frozen_until <= world.state.tick:
        return False
    delay(actor, 1)
    actor.until += 1
    return True


def delay(actor: Actor, ticks: int) -> None:
    """Put off an actor's next frame, decision, fall and move by this many ticks."""
    if actor.due >= 0:
        actor.due += ticks
    actor.clock.next_think += ticks
    actor.clock.next_fall += ticks
    actor.clock.next_move += ticks


def think(world: StageWorld, actor: Actor) -> bool:
    """Call the behaviour's `think` if it is due. Return True if the actor is gone."""
    if actor.clock.next_think > world.state.tick:
        return False
    actor.clock.thought_at = world.state.tick
    actor.behaviour.think(world, actor)
    return actor.is_gone


def end_spawn_animation(world: StageWorld, actor: Actor) -> None:
    if not actor.animating and actor.clock.thought_at == world.state.tick:
        actor.behaviour.end_spawn_animation(world, actor)


def animate(world: StageWorld, actor: Actor) -> bool:
    """Advance the frame if it is due on exactly this tick. Return True if the actor is gone."""
    if fixed := actor.stats.facing:
        faces_left = fixed == Facing.LEFT or (fixed == Facing.WITH_STAGE and world.stage.runs_left)
        actor.face(-1 if faces_left else 1)
    if actor.due != world.state.tick or not actor.animating:
        return False
    advance_frame(world, actor)
    if actor.animating:
        actor.clock.animated_at = world.state.tick
    return actor.is_gone


def update_bars(world: StageWorld, actor: Actor) -> None:
    """Move the health bar one point towards the real health, and regain energy."""
    if actor.shown_health != actor.health:
        actor.shown_health += 1 if actor.shown_health < actor.health else -1
    if actor.stats.energy and world.state.tick >= actor.clock.next_energy:
        actor.energy = min(actor.energy + actor.fighter.energy_rate, actor.fighter.energy)
        actor.clock.next_energy = world.state.tick + SECOND
