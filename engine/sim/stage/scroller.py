"""Stage scrolling: spawns, waits and groups, the camera, the timer and the end of the stage."""

from collections.abc import Iterator
from typing import Final

from engine.model.base import tag_of
from engine.model.buttons import DEFEAT_ENEMIES
from engine.model.events import EventKind
from engine.model.objects import SCRIPTS
from engine.model.openbor_enums import Goal
from engine.model.stage import Entry, Group, Limit, Spawn, Wait
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import record_reason
from engine.sim.stage.actor import Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.lost import kill_actor
from engine.sim.stage.world import CLOCK_UNIT, StageWorld

_HIDDEN_ROWS: Final = 12
"""The rows of pixels at the foot of the panels that the camera never shows."""


def scroll(world: StageWorld) -> None:
    """Run the stage for one tick: check for its end, fire due entries and move the camera."""
    memory, enemies = world.memory, world.index.enemies.actors
    players = [pad.actor for pad in memory.pads if pad.actor]
    if DEFEAT_ENEMIES in world.state.buttons:
        for enemy in enemies.copy():
            kill_actor(world, enemy)
    if not memory.is_won and any(not player.is_dead for player in players):
        memory.is_won = not _unfinished_reason(world)
    if memory.is_won:
        is_clear = not enemies or world.stage.goal != Goal.ENEMIES
        if not world.state.ended and (is_clear or world.index.exits.actors):
            world.state.ended = True
            world.report(EventKind.END, players[0] if players else memory.slots[0])
        return
    is_filling = False
    while memory.pending_entries and not _wait_reason(world, is_filling):
        _fire_entry(world, memory.pending_entries.pop())
        is_filling = True
    if memory.is_waiting and not enemies:
        memory.is_waiting, memory.time_left = False, world.stage.time * CLOCK_UNIT
    memory.scroll_stop = "" if players else "there is no player to follow"
    if players:
        _follow_players(world, players)


def explain_stage(world: StageWorld) -> Iterator[str]:
    """Yield the Why panel's sentences on scrolling, the next entry and the end of the stage."""
    memory = world.memory
    if memory.is_won:
        yield "The stage is won"
        return
    if memory.scroll_stop:
        yield f"The screen does not scroll on: {memory.scroll_stop}"
    if enemies := [enemy.name for enemy in world.index.enemies.actors]:
        yield f"Enemies left: {', '.join(enemies)}"
    if memory.pending_entries and (wait_reason := _wait_reason(world, is_filling=False)):
        yield f"{_name_of(world, memory.pending_entries[-1])} is next, and waits: {wait_reason}"
    if unfinished := _unfinished_reason(world):
        yield f"The stage goes on: {unfinished}"


def count_down(world: StageWorld) -> None:
    """Count the stage's timer down. When it runs out, kill the players or win a bonus stage."""
    memory, stage = world.memory, world.stage
    if not memory.pads or memory.is_won or not stage.time:
        return
    if memory.time_left > 0:
        memory.time_left -= 1
    elif stage.goal == Goal.EVERYTHING:
        memory.is_won = True
    else:
        memory.time_left = stage.time * CLOCK_UNIT
        for player in [pad.actor for pad in memory.pads if pad.actor]:
            world.play_sound(player, stock="timeover")
            kill_actor(world, player)


def _wait_reason(world: StageWorld, is_filling: bool) -> Text:
    """Return why the next entry cannot fire, or "".

    A group that has begun to fill fills completely.
    """
    memory, enemies = world.memory, len(world.index.enemies.actors)
    most = memory.group_most if is_filling else min(memory.group_least, memory.group_most)
    if enemies >= most:
        return Phrase("its group needs fewer enemies than {}, and there are {}", most, enemies)
    if (due := memory.pending_entries[-1].at) > memory.scrolled:
        return Phrase("it is due at {}, and the stage has scrolled to {}", due, memory.scrolled)
    return ""


def _unfinished_reason(world: StageWorld) -> str:
    """Return why the stage is not won yet, or "" if it is."""
    index, goal = world.index, world.stage.goal
    if world.memory.pending_entries:
        return "not all its entries have fired"
    if index.enemies.actors:
        return "enemies are left"
    if index.exits.actors:
        return "a player has to touch its exit"
    if goal == Goal.EVERYTHING:
        return "items or obstacles are left" if index.items.actors or index.obstacles.actors else ""
    return "" if goal == Goal.ENEMIES else "its goal is never to end by itself"


def _fire_entry(world: StageWorld, entry: Entry) -> None:
    memory = world.memory
    memory.fired.add(entry.id)
    match entry:
        case Wait():
            memory.is_waiting = True
        case Group(least=least, most=most):
            memory.group_least, memory.group_most = least if least > 0 else 100, max(most, 1)
        case Limit():
            memory.limits[entry.axis] = (entry.least, entry.most)
        case Spawn() if entry.needs_partner and len(memory.pads) < 2:
            reason = Phrase("{} comes only for two players", _name_of(world, entry))
            record_reason(world, memory, entry.id, reason)
        case Spawn():
            _spawn(world, entry)


def _spawn(world: StageWorld, entry: Spawn) -> None:
    memory, facing = world.memory, 1 if entry.faces_right else -1
    x, z = entry.x + memory.camera_x, entry.z
    if world.stage.direction in ("in", "out"):
        x, z = entry.x, entry.z + memory.camera_y
    # Modules place player models as enemies, and have a script change their type.
    obj = world.project.objects.get(entry.object)
    acts_as = "enemy" if obj and obj.behaviour == "player" and SCRIPTS in obj.unsimulated else ""
    if actor := world.create(entry.object, x, entry.y, z, facing, acts_as):
        actor.entry, actor.effects.remap = entry, entry.remap
        world.add(actor)
        actor.name = entry.alias or actor.name
        if health := (len(memory.pads) > 1 and entry.health_for_two) or entry.health:
            actor.health = actor.max_health = actor.shown_health = health
    elif obj is None:
        reason = Phrase("{} did not come: it has no model", _name_of(world, entry))
        record_reason(world, memory, entry.id, reason)


def _name_of(world: StageWorld, entry: Entry) -> str:
    if not isinstance(entry, Spawn):
        return f"A {tag_of(entry)}"
    obj = world.project.objects.get(entry.object)
    return entry.alias or (obj.name if obj else entry.object)


def _follow_players(world: StageWorld, players: list[Actor]) -> None:
    memory, stage = world.memory, world.stage
    (width, height), direction = stage.screen, stage.direction
    if direction in ("up", "down"):
        if _may_scroll(world):
            memory.scrolled += world.state.tick % 2
        return
    xs = [player.x for player in players]
    zs = [it.z - it.y if stage.camera_follows_jumps else it.z for it in players]
    x = _move_camera(world, memory.camera_x, (min(xs) + max(xs) - width) / 2 + stage.camera_x, "x")
    y = _move_camera(world, memory.camera_y, (min(zs) + max(zs) - height) / 2 + stage.camera_z, "z")
    right, bottom = stage.width - width, stage.height - height
    if direction in ("in", "out"):
        memory.camera_x = min(max(x, 0.0), float(right))
        if _may_scroll(world):
            memory.camera_y = _scroll_along(world, memory.camera_y, y, bottom, direction == "in")
        return
    memory.camera_y = max(min(y, float(bottom - _HIDDEN_ROWS)), 0.0)
    if _may_scroll(world):
        memory.camera_x = _scroll_along(world, memory.camera_x, x, right, stage.runs_left)


def _may_scroll(world: StageWorld) -> bool:
    if world.memory.is_waiting:
        world.memory.scroll_stop = "a wait holds it until no enemy is left"
    return not world.memory.is_waiting


def _move_camera(world: StageWorld, camera: float, wanted: float, axis: str) -> float:
    """Return the camera's position on one axis after a tick of moving towards `wanted`."""
    allowed, speed = wanted, world.stage.scroll_speed
    if limits := world.memory.limits.get(axis):
        least, most = limits
        if (allowed := min(max(wanted, float(least)), float(most))) != wanted:
            cause = "a limit keeps its {} between {} and {}"
            world.memory.scroll_stop = Phrase(cause, axis.upper(), least, most)
    return f32(min(max(allowed, camera - speed), camera + speed))


def _scroll_along(
    world: StageWorld, camera: float, wanted: float, end: int, backwards: bool
) -> float:
    """Return the camera's position along the stage's direction, and update `scrolled`.

    At the end of the stage, entries still come due at one pixel a tick.
    """
    if world.stage.direction not in ("both", "leftright"):
        wanted = min(camera, wanted) if backwards else max(camera, wanted)
    camera = min(max(wanted, 0.0), float(end))
    along = end - camera if backwards else camera
    world.memory.scrolled = world.memory.scrolled + 1 if along >= end else int(along)
    if along >= end:
        world.memory.scroll_stop = "it has come to the last panel"
    return camera
