"""The small steps of a tick on a stage: its start and end, and an actor's thoughts and frames."""

from typing import Final

from engine.sim.animation import advance_frame, retreat_frame
from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import OWN_REMAP
from engine.sim.stage.binding import follow_binding
from engine.sim.stage.flags import ACTIVE, PANEL, TEXT
from engine.sim.stage.gravity import update_height
from engine.sim.stage.movement import apply_planned_step
from engine.sim.stage.players import read_pads, run_key_scripts, sound_go_arrow
from engine.sim.stage.scroller import scroll
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_SPAWN_ANIMATIONS: Final = ("spawn", "respawn")
_NO_FLOOR: Final = -99999.0


def begin_tick(world: StageWorld) -> None:
    """Read the keys, run the scripts that come before the actors, and scroll."""
    scripts = world.scripts
    read_pads(world)
    if scripts.is_used:
        scripts.run_shared("update")
        scripts.run_shared("updatescript")
        run_key_scripts(world)
    scroll(world)
    sound_go_arrow(world)
    world.memory.scenery.update(world.now, world.memory.text_box is not None)


def end_tick(world: StageWorld) -> None:
    """Run the scripts that draw."""
    scripts = world.scripts
    if world.watch is not None:
        world.watch(world.state.tick, world.actors(), world.memory.camera_x)
    if scripts.is_used:
        # OpenBOR draws after its clock has moved on.
        world.now += 1
        scripts.output.add_stage()
        world.memory.scenery.show_texts(world.now)
        for actor in [it for it in world.memory.slots if "ondrawscript" in it.hooks]:
            scripts.fire(actor.handle.actor, "ondrawscript")
        scripts.run_shared("updated")
        scripts.run_shared("updatedscript")
        world.now -= 1


def actors_to_update(world: StageWorld) -> list[Actor]:
    return world.memory.slots


def move_actors(world: StageWorld) -> None:
    """Apply gravity, each actor's step and its binding, while the update order's gaps close.

    As in OpenBOR, an actor that moves up in the order misses all that on this tick.
    """
    memory = world.memory
    slots, has_gaps, gap = memory.slots, memory.vacant > 0, -1
    # Scripts and effects can add to the list meanwhile.
    place, end = 0, len(slots)
    while place < end:
        actor = slots[place]
        if actor.is_gone:
            gap = place if gap < 0 and has_gaps else gap
        elif gap >= 0:
            _swap(slots, place, gap)
            gap, actor = gap + 1, slots[place]
        if not actor.is_gone:
            update_height(world, actor)
            apply_planned_step(world, actor)
            if actor.binding is not None:
                follow_binding(world, actor)
        place, end = place + 1, len(slots)
    if has_gaps:
        _drop_last_gaps(world)
    for actor in slots:
        actor.motion.step_x = actor.motion.step_z = 0.0


def close_gaps(world: StageWorld) -> None:
    """Close the gaps that removed actors have left in the update order."""
    if world.memory.vacant:
        for place, actor in enumerate(world.actors()):
            _swap(world.memory.slots, actor.slot, place)
        _drop_last_gaps(world)


def _swap(slots: list[Actor], one: int, other: int) -> None:
    slots[one], slots[other] = slots[other], slots[one]
    slots[one].slot, slots[other].slot = one, other


def _drop_last_gaps(world: StageWorld) -> None:
    memory = world.memory
    while memory.slots and memory.slots[-1].is_gone:
        memory.spare_handles.append(memory.slots.pop().handle)
        memory.vacant -= 1


def wait_frozen(world: StageWorld, actor: Actor) -> None:
    """Put off everything that a frozen actor waits for by one tick."""
    clock, effects = actor.clock, actor.effects
    actor.until, actor.due = _later(actor.until), _later(actor.due)
    clock.next_think, clock.next_move = _later(clock.next_think), _later(clock.next_move)
    clock.next_fall, clock.releases_at = _later(clock.next_fall), _later(clock.releases_at)
    clock.next_energy, clock.next_guard = _later(clock.next_energy), _later(clock.next_guard)
    clock.next_charge, clock.turns_at = _later(clock.next_charge), _later(clock.turns_at)
    effects.invincible_until = _later(effects.invincible_until)
    effects.seal_until = _later(effects.seal_until)
    if world.memory.text_box is not None:
        effects.frozen_until = _later(effects.frozen_until)


def _later(time: int) -> int:
    return time + 1 if time > 0 else time


def think(world: StageWorld, actor: Actor) -> None:
    """Have an actor think if that is due, and then run its `thinkscript`."""
    if actor.clock.next_think <= world.now and not world.memory.is_lost:
        actor.clock.thought_at = world.now
        actor.behaviour.think(world, actor)
        world.scripts.fire(actor.handle.actor, "thinkscript")


def end_spawn_animation(world: StageWorld, actor: Actor) -> None:
    """Make an actor idle on the thought after its spawn animation has ended."""
    has_ended = not actor.animating and actor.clock.thought_at == world.now
    if has_ended and actor.clip.role in _SPAWN_ANIMATIONS:
        actor.behaviour.go_idle(world, actor)


def animate(world: StageWorld, actor: Actor) -> None:
    """End the effects whose time is up, and go to the next frame if it is due on this very tick."""
    now, traits = world.now, actor.traits
    if traits.facing or world.setting.facing:
        actor.face(world.setting.fixed_facing(traits.facing))
    if traits.scroll or actor.type & PANEL:
        _scroll_with_screen(world, actor)
    if actor.stats.has_rest and not (
        actor.stance.idling & ACTIVE and (actor.animating or actor.clip.role != "sleep")
    ):
        actor.clock.sleeps_at = now + actor.stats.sleep_wait
    _end_effects(actor, now)
    if traits.escapes_after and not actor.stance.pain:
        actor.damage.pains = 0
    is_skipped = actor.type & TEXT and world.memory.skips_text and traits.variety != "noskip"
    if actor.animating and (actor.due == now or is_skipped):
        if actor.is_reversed:
            retreat_frame(world, actor)
        else:
            advance_frame(world, actor)
        if actor.animating:
            actor.clock.animated_at, world.memory.skips_text = now, False


def _scroll_with_screen(world: StageWorld, actor: Actor) -> None:
    share = f32(actor.traits.scroll + (actor.traits.speed if actor.type & PANEL else 0.0))
    if share:
        across, down = world.memory.camera_moved
        world.index.move_to(actor, f32(actor.x + f32(across * share)), actor.z)
        share = -share if world.stage.direction == "up" else share
        actor.y, actor.floor = f32(actor.y - f32(down * share)), _NO_FLOOR


def _end_effects(actor: Actor, now: int) -> None:
    effects = actor.effects
    if effects.invincibility and now >= effects.invincible_until:
        effects.invincibility = effects.invincible_until = 0
        effects.is_blinking = effects.shows_arrow = False
    if effects.frozen_until and now >= effects.frozen_until:
        effects.thaw()
    if effects.forced_remap_until and now >= effects.forced_remap_until:
        effects.forced_remap, effects.forced_remap_until = OWN_REMAP, 0
    if effects.seal and effects.seal_until and now >= effects.seal_until:
        effects.seal = 0
