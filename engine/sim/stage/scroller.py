"""A stage's progress: its entries, waits and groups, and its end."""

from collections.abc import Iterator
from typing import Final

from engine.model.base import tag_of
from engine.model.buttons import DEFEAT_ENEMIES
from engine.model.events import EventKind
from engine.model.openbor_enums import Goal
from engine.model.stage import (
    Blockade,
    Entry,
    Group,
    JoinChange,
    LightChange,
    Limit,
    MusicChange,
    PaletteChange,
    ShadowChange,
    Spawn,
    Wait,
    spawns_first_model,
)
from engine.sim.phrases import Phrase, Text
from engine.sim.stage.camera import follow_players
from engine.sim.stage.flags import ENEMY, EXIT, ITEM, OBSTACLE
from engine.sim.stage.spawning import name_of, spawn_entry, spawn_first_model
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_PASSING: Final = ("enemy", "npc", "player", "text")
"""The behaviours of the spawns that a late start leaves out, wherever they are."""


def scroll(world: StageWorld) -> None:
    """Run the stage for one tick: see whether it is won, fire due entries and move the camera."""
    memory, index = world.memory, world.index
    if world.state.buttons and DEFEAT_ENEMIES in world.state.buttons:
        for enemy in index.members(ENEMY):
            if not world.deal_all_health(enemy, "normal"):
                world.kill(enemy, "NONE")
    memory.camera_moved = (0.0, 0.0)
    if memory.is_won or memory.text_box is not None:
        return
    has_player = is_alive = False
    for pad in world.pads:
        if pad.actor is not None:
            has_player, is_alive = True, is_alive or not pad.actor.is_dead
    if is_alive and not memory.pending_entries and not _unfinished_reason(world):
        memory.is_won = True
    is_filling = False
    while memory.pending_entries and not _wait_reason(world, is_filling):
        _fire_entry(world, memory.pending_entries.pop())
        is_filling = True
    if memory.is_waiting and not index.has_any(ENEMY):
        memory.is_waiting, memory.go_until = False, world.now + 3 * SECOND
        if world.stage.keeps_time <= 1:
            memory.time_left = world.setting.time_limit
    memory.scroll_stop = "" if has_player else "there is no player to follow"
    if has_player:
        follow_players(world)


def catch_up(world: StageWorld) -> None:
    """Fire those entries before a late start that would still have an effect there.

    They are the settings, and the spawns other than fighters and texts that are not left behind.
    """
    memory, stage = world.memory, world.stage
    camera = memory.camera_x
    for entry in stage.entries:
        if entry.id not in memory.fired or isinstance(entry, Wait) or spawns_first_model(entry):
            continue
        if not isinstance(entry, Spawn) or _is_still_there(world, entry, camera):
            memory.camera_x = float(stage.camera_at(entry.at))
            _fire_entry(world, entry)
    memory.camera_x = camera
    memory.list_pending_entries(stage)


def _is_still_there(world: StageWorld, spawn: Spawn, camera: float) -> bool:
    obj, setting = world.project.objects.get(spawn.object), world.setting
    if obj is None or obj.behaviour in _PASSING or setting.is_lift or setting.runs_in_depth:
        return False
    if setting.goes_back and obj.behaviour == "endlevel":
        return True
    x = world.stage.camera_at(spawn.at) + spawn.x
    return x <= camera + world.terrain.screen_width if setting.runs_left else x >= camera


def explain_stage(world: StageWorld) -> Iterator[str]:
    """Yield the Why panel's sentences on scrolling, the next entry and the end of the stage."""
    memory = world.memory
    if memory.is_won:
        yield "The stage is won"
        return
    if memory.text_box is not None:
        yield f"Everything is frozen until the text {memory.text_box.name} ends"
    if memory.scroll_stop:
        yield f"The screen does not scroll on: {memory.scroll_stop}"
    if enemies := [enemy.name for enemy in world.index.members(ENEMY) if not enemy.is_corpse]:
        yield f"Enemies left: {', '.join(enemies)}"
    if memory.pending_entries and (wait_reason := _wait_reason(world, is_filling=False)):
        entry = memory.pending_entries[-1]
        name = name_of(world, entry) if isinstance(entry, Spawn) else f"A {tag_of(entry)}"
        yield f"{name} is next, and waits: {wait_reason}"
    if unfinished := _unfinished_reason(world):
        yield f"The stage goes on: {unfinished}"


def _wait_reason(world: StageWorld, is_filling: bool) -> Text:
    """Return why the next entry cannot fire, or "".

    A group that has begun to fill fills completely.
    """
    memory, enemies = world.memory, world.index.count(ENEMY)
    most = memory.group_most if is_filling else min(memory.group_least, memory.group_most)
    if enemies >= most:
        return Phrase("its group needs fewer enemies than {}, and there are {}", most, enemies)
    if (due := memory.pending_entries[-1].at) > memory.scrolled:
        return Phrase("it is due at {}, and the stage has scrolled to {}", due, memory.scrolled)
    return ""


def _unfinished_reason(world: StageWorld) -> str:
    """Return why the stage is not won yet, or "" if it is."""
    index, goal = world.index, world.setting.goal
    if world.memory.pending_entries:
        return "not all its entries have fired"
    if index.has_any(ENEMY):
        return "enemies are left"
    if index.has_any(EXIT):
        return "a player has to touch its exit"
    if goal == Goal.EVERYTHING:
        return "items or obstacles are left" if index.has_any(ITEM | OBSTACLE) else ""
    return "" if goal == Goal.ENEMIES else "its goal is never to end by itself"


def _fire_entry(world: StageWorld, entry: Entry) -> None:
    memory, scenery = world.memory, world.memory.scenery
    memory.fired.add(entry.id)
    if spawns_first_model(entry):
        spawn_first_model(world, entry if isinstance(entry, Spawn) else Spawn(""))
    elif isinstance(entry, Spawn):
        spawn_entry(world, entry, "LEVEL")
    elif isinstance(entry, Wait):
        memory.is_waiting, memory.go_until = True, 0
    elif isinstance(entry, Group):
        memory.group_least = entry.least if entry.least > 0 else 100
        memory.group_most = max(entry.most, 1)
    elif isinstance(entry, Limit):
        _set_limit(world, entry)
    elif isinstance(entry, Blockade):
        memory.blockade = float(max(entry.position, 0))
    elif isinstance(entry, JoinChange):
        memory.can_join = entry.can_join
    elif isinstance(entry, LightChange):
        scenery.light = (entry.x, entry.z)
    elif isinstance(entry, ShadowChange):
        scenery.shadow[entry.setting] = entry.applied
    elif isinstance(entry, PaletteChange):
        scenery.palette = max(entry.number, 0)
    elif isinstance(entry, MusicChange):
        scenery.music_fade = entry.fade
        if not entry.fade:
            scenery.play_music(entry.music, entry.music_offset)
            world.report_of(EventKind.MUSIC, "", entry.music)


def _set_limit(world: StageWorld, limit: Limit) -> None:
    memory = world.memory
    if limit.axis == "x":
        memory.least_x, memory.most_x = float(limit.least), float(limit.most)
        return
    memory.least_z, memory.most_z = float(limit.least), float(limit.most)
    if not (world.now or world.setting.is_lift):
        memory.camera_y = memory.least_z
