"""Whose turn it is, and the small steps: thinking, animating on time, and the shown health."""

from collections.abc import Iterator, Sequence

from engine.model.choices import Facing
from engine.sim.animation import advance
from engine.sim.ruleset import Step
from engine.sim.stage.actor import SECOND, Actor
from engine.sim.stage.world import StageWorld


def all_but_newcomers(world: StageWorld) -> Iterator[Actor]:
    now = world.state.tick
    for actor in world.memory.slots:
        if actor.born != now and not actor.is_gone:
            yield actor


def arrange(world: StageWorld, steps: Sequence[Step] = ()) -> None:
    """Close the gaps that the dead have left, and take the others through some last steps.

    Whoever moves up misses those steps for this tick. That is what OpenBOR does.
    """
    memory = world.memory
    had_gaps, missed = memory.vacant > 0, False
    for actor in memory.slots if steps else ():
        if actor.is_gone:
            missed = had_gaps
        elif missed:
            actor.step_x = actor.step_z = 0
        else:
            for step in steps:
                step(world, actor)
    if memory.vacant and (had_gaps or not steps):
        memory.slots, memory.vacant = world.actors(), 0
        for place, actor in enumerate(memory.slots):
            actor.slot = place


def stay_frozen(world: StageWorld, actor: Actor) -> bool:
    if actor.frozen_until <= world.state.tick:
        return False
    delay(actor, 1)
    actor.until += 1
    return True


def delay(actor: Actor, ticks: int) -> None:
    if actor.due >= 0:
        actor.due += ticks
    actor.next_thought += ticks
    actor.next_fall += ticks
    actor.next_move += ticks


def think(world: StageWorld, actor: Actor) -> bool:
    if actor.next_thought > world.state.tick:
        return False
    actor.thought_at = world.state.tick
    actor.behaviour.ponder(world, actor)
    return actor.is_gone


def end_entrance(world: StageWorld, actor: Actor) -> None:
    if not actor.animating and actor.thought_at == world.state.tick:
        actor.behaviour.end_entrance(world, actor)


def animate(world: StageWorld, actor: Actor) -> bool:
    """A frame changes on the very tick that it is due, or never."""
    if fixed := actor.fighter.facing:
        faces_left = fixed == Facing.LEFT or (fixed == Facing.WITH_STAGE and world.stage.runs_left)
        actor.face(-1 if faces_left else 1)
    if actor.due != world.state.tick or not actor.animating:
        return False
    advance(world, actor)
    if actor.animating:
        actor.animated_at = world.state.tick
    return actor.is_gone


def show_health(world: StageWorld, actor: Actor) -> None:
    if actor.shown_health != actor.health:
        actor.shown_health += 1 if actor.shown_health < actor.health else -1
    if actor.fighter.energy and world.state.tick >= actor.next_energy:
        actor.energy = min(actor.energy + actor.fighter.energy_rate, actor.fighter.energy)
        actor.next_energy = world.state.tick + SECOND
