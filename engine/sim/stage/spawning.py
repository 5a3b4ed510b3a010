"""Spawning an actor from a stage's entry, an animation's command or a player's start."""

from collections.abc import Iterator
from struct import pack, unpack
from typing import Final

from msgspec.structs import replace

from engine.model.commands import Create, Summon
from engine.model.events import EventKind
from engine.model.project import listed_objects
from engine.model.stage import Spawn
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.stage.actor import OUT_OF_PLAY, Actor
from engine.sim.stage.flags import PLAYER, SHOT
from engine.sim.stage.keys import PADS
from engine.sim.stage.pads import Pad
from engine.sim.stage.platforms import GROUND_TOLERANCE
from engine.sim.stage.playback import set_weapon
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_ON_SCREEN: Final = 1
_HIDDEN_ROWS: Final = 4
_HEALTH_BONUS: Final = 5
_ENERGY_BONUS: Final = 2
_MAX_TRIES: Final = 50_000
_FROM_THE_STAGE: Final = 12
"""The value of `SPAWN_TYPE_LEVEL`."""


def spawn_entry(
    world: StageWorld,
    entry: Spawn,
    origin: str = "",
    parent: Actor | None = None,
    entity_type: int = 0,
    acts_as: str = "",
) -> Actor | None:
    """Spawn an entry's object with all its details, and run their scripts."""
    memory, players = world.memory, max(world.index.count(PLAYER), 1)
    if entry.least_players > players:
        memory.bosses_left -= entry.boss
        reason = Phrase("{} comes only for {} players", name_of(world, entry), entry.least_players)
        record_reason(world, memory, entry.id, reason)
        return None
    x, z = f32(entry.x), f32(entry.z)
    x, z = (x, z + memory.camera_y) if world.setting.runs_in_depth else (x + memory.camera_x, z)
    actor = world.spawn(entry.object, x, entry.y, z, 1 if entry.faces_right else -1, acts_as)
    if actor is None:
        reason = Phrase("{} did not come: it has no model", name_of(world, entry))
        record_reason(world, memory, entry.id, reason)
        return None
    actor.entry, actor.origin, actor.parent = entry, origin, parent or actor.parent
    _apply_details(actor, entry, players)
    if entry.boss and world.stage.boss_music:
        memory.scenery.play_music(world.stage.boss_music, world.stage.boss_music_offset)
        world.report(EventKind.MUSIC, actor, world.stage.boss_music)
    if entry.weapon and (weapon := world.spawn(entry.weapon, actor.x, 0, OUT_OF_PLAY, -1)):
        set_weapon(world, actor, weapon.traits.weapon_number)
        actor.weapon, weapon.origin = weapon, "WEAPON"
    if entity_type:
        world.index.change_type(actor, entity_type)
    world.scripts.fire_for_spawn(actor, entry)
    return actor


def spawn_first_model(world: StageWorld, entry: Spawn) -> None:
    """Spawn what OpenBOR does for an entry that names nothing: the first model of models.txt."""
    for obj in listed_objects(world.project)[:1]:
        if obj.id not in world.setting.options.on_demand:
            spawn_entry(world, replace(entry, id="", object=obj.id))


def name_of(world: StageWorld, entry: Spawn) -> str:
    obj = world.project.objects.get(entry.object)
    return entry.alias or (obj.name if obj else entry.object)


def _apply_details(actor: Actor, entry: Spawn, players: int) -> None:
    traits = actor.traits
    actor.name, actor.is_boss = entry.alias or actor.name, entry.boss
    if health := _health_of(entry, players):
        actor.health = actor.max_health = health
    if entry.energy:
        actor.energy = traits.max_energy = entry.energy
    traits.score = entry.score or traits.score
    traits.score_multiplier = entry.score_multiple or traits.score_multiplier
    traits.aggression = entry.aggression or traits.aggression
    traits.blend = entry.blend or traits.blend
    traits.hides_health = entry.hides_health or traits.hides_health
    if entry.remap and not actor.effects.remap:
        actor.effects.set_remap(entry.remap, len(actor.object.remaps))


def _health_of(entry: Spawn, players: int) -> int:
    """Return an entry's health for a number of `type player` actors, or 0 for the model's.

    With more than four of them, OpenBOR 4 reads the entry's next values in place of the health.
    """
    if players <= PADS:
        return entry.health_for(players)
    place = unpack("3i", pack("3f", entry.x, entry.y, entry.z))
    following: list[int] = [entry.energy, entry.score, entry.score_multiple, *place]
    following += [entry.credit, entry.aggression, _FROM_THE_STAGE if entry.id else 0]
    return following[players - PADS - 1] if players - PADS <= len(following) else 0


def create(world: StageWorld, parent: Actor, command: Create) -> Actor | None:
    """Spawn the actor of a `spawnframe` or `summonframe`, unless the last one summoned is alive."""
    is_summon = isinstance(command, Summon)
    if is_summon and parent.summoned is not None and not parent.summoned.is_dead:
        return None
    x, y, z, facing = f32(command.forward), f32(command.up), f32(command.right), -1
    if not command.placement:
        x, y, z, facing = parent.x + parent.ahead(x), parent.y + y, parent.z + z, parent.facing
    elif command.placement == _ON_SCREEN:
        x, z = world.memory.camera_x + x, f32(world.memory.camera_y + z) + _HIDDEN_ROWS
    elif not is_summon:
        y += 0.001
    child = world.spawn(command.object, x, y, z, facing)
    if child is None:
        return None
    child.parent, child.origin = parent, "CMD_SUMMON" if is_summon else "CMD_SPAWN"
    if child.type & SHOT:
        child.player = parent.player
    if child.traits.variety == "arrow":
        child.owner = parent
    if is_summon:
        parent.summoned = child
        if not command.placement:
            child.face(parent.facing)
    world.scripts.fire(child, "onspawnscript")
    return child


def spawn_player(world: StageWorld, pad: Pad) -> None:
    """Spawn a player at its start position, or as near to that as there is ground."""
    x, z = _start_of(world, pad.number)
    entry = Spawn("", 0, pad.object, x, z, faces_right=not world.setting.runs_left, remap=pad.remap)
    world.spawning_player = pad.number
    actor = pad.actor = spawn_entry(world, entry, "PLAYER_MAIN", acts_as="player")
    if pad.number == 0:
        world.state.hero = actor
    pad.history.clear()
    if actor is None:
        return
    actor.player, actor.combo.best_rush = pad.number, pad.best_rush
    if pad.spawn_health:
        actor.health = pad.spawn_health + _HEALTH_BONUS
    if pad.spawn_energy:
        actor.energy = pad.spawn_energy + _ENERGY_BONUS
    actor.health = min(actor.health, actor.max_health)
    actor.energy = min(actor.energy, actor.traits.max_energy)
    set_weapon(world, actor, pad.weapon or world.stage.weapon)


def _start_of(world: StageWorld, player: int) -> tuple[int, int]:
    """Return the first place that is neither in a hole nor in too tall a wall."""
    terrain, tallest = world.terrain, world.setting.options.max_wall_height
    place = (0, 0)
    for tries, place in enumerate(_places(world, player)):
        x, z = f32(world.memory.camera_x + place[0]), place[1]
        wall = terrain.first_wall(x, z)
        is_open = terrain.hole_at(x, z, -GROUND_TOLERANCE) is not None
        if (wall.height < tallest if wall else not is_open) or tries > _MAX_TRIES:
            break
    return place


def _places(world: StageWorld, player: int) -> Iterator[tuple[int, int]]:
    """Yield places on the screen, from a player's own start on. The last is for want of any."""
    terrain, entrance = world.terrain, world.stage.entrance(player)
    width, depth, runs_left = (
        terrain.screen_width,
        terrain.near - terrain.far,
        world.setting.runs_left,
    )
    x: int = entrance.x or 20 + 30 * player
    z: int = terrain.far + (entrance.z or (5 if depth > 5 else 0))
    if entrance.z and world.setting.runs_in_depth:
        z = entrance.z
    x, z = width - x if runs_left else x, max(min(z, terrain.near), terrain.far)
    for _ in range(width // 4):
        x += width if x < 0 else -width if x > width else 0
        if not depth:
            yield x, z
        for _ in range(depth // 3):
            z -= depth if z > terrain.near else 0
            yield x, z
            z += 3
        x += -4 if runs_left else 4
    yield x, z
