"""The hero in water: entering and leaving it, air, swimming movement and currents."""

from dataclasses import replace
from typing import Final

from engine.behaviours.explorer.collision import Limits, probe_collision
from engine.behaviours.explorer.hero import extra_tick, find_room, force_state
from engine.behaviours.explorer.swimming import (
    AFLOAT,
    DIVE_PITCH,
    DIVE_WAIT,
    SUBMERGED,
    collide_in_current,
)
from engine.model.angles import DEGREE, HALF_TURN, QUARTER_TURN, bearing, clamp, cosine, sine, wrap
from engine.model.cache import identity_cache
from engine.model.explorer import HEIGHT, Hands, HeroState, Medium
from engine.model.heights import CLICK, SECTOR
from engine.model.navigation import NO_BOX, Navigation
from engine.model.species import Species
from engine.nav.graph import SpeciesGraph
from engine.nav.pathfinding import Search
from engine.nav.steering import steer
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import FULL_AIR
from engine.sim.rooms.world import RoomWorld

_DUCKING: Final = replace(AFLOAT, height=SUBMERGED.height, hang=SUBMERGED.hang)
_BREATH: Final = 10
_DROWNING: Final = 5
_PULL_PER_STRENGTH: Final = 6
_NO_PULL: Final = (
    "The current to {} does not pull: its box, {}, is the last that the search before it reached, "
    "so the game starts no new search. Move the sink into another box."
)
_CURRENT_SPECIES: Final = Species(gaits=(), step=20 * SECTOR, drop=20 * SECTOR, fly=CLICK)
_DIVES: Final = {HeroState.SWAN_DIVE.value: DIVE_PITCH, HeroState.FAST_DIVE.value: 85 * DEGREE}
_box_under: Final = identity_cache(keep=256)(Navigation.box_under)


def limits_in(medium: Medium, lies_flat: bool) -> Limits:
    """Return a swimmer's collision limits. At the surface it is upright, unless it `lies_flat`."""
    if medium is Medium.SURFACE:
        return _DUCKING if lies_flat else AFLOAT
    return SUBMERGED


def change_medium(world: RoomWorld, hero: RoomEntity) -> None:
    """Move the hero between land, surface and water. One that cannot swim walks through water."""
    memory = hero.explorer
    terrain = world.terrain
    if terrain.is_water(hero.room):
        if memory.medium is Medium.AIR and hero.has_role("splash down"):
            _enter_water(world, hero)
    elif memory.medium is not Medium.AIR:
        surface = terrain.water_level(hero.x, hero.z, hero.room)
        hero.pitch = hero.roll = 0
        if (
            memory.medium is Medium.WATER
            and surface is not None
            and abs(surface - hero.y) < CLICK
            and force_state(world, hero, HeroState.TREAD_WATER, "surface")
        ):
            memory.medium, memory.dive_wait, hero.y = Medium.SURFACE, DIVE_WAIT + 1, surface - 1
            find_room(world, hero, HEIGHT // 2)
        else:
            force_state(world, hero, HeroState.JUMP_FORWARD, "fall")
            memory.medium, memory.hands = Medium.AIR, Hands.FREE
            hero.airborne, hero.speed = True, int(memory.swim_speed / 4)
        memory.swim_speed = 0


def breathe(hero: RoomEntity) -> None:
    """Refill or use up the hero's air for one tick, and take health once it has run out."""
    memory = hero.explorer
    if memory.medium is Medium.AIR:
        memory.air = FULL_AIR
    elif hero.health > 0 and memory.medium is Medium.SURFACE:
        memory.air = min(memory.air + _BREATH, FULL_AIR)
    elif hero.health > 0:
        memory.air = max(memory.air - 1, -1)
        if memory.air < 0:
            hero.health -= _DROWNING


def move_swimmer(hero: RoomEntity) -> None:
    """Move a swimming hero by one tick of its speed."""
    stroke = hero.explorer.swim_speed
    if hero.explorer.began_in is Medium.SURFACE:
        hero.x += sine(hero.heading or 0) * stroke >> 16
        hero.z += cosine(hero.heading or 0) * stroke >> 16
    else:
        level = cosine(hero.pitch)
        hero.x += (sine(hero.yaw) * stroke >> 16) * level >> 14
        hero.y += sine(-hero.pitch) * stroke >> 16
        hero.z += (cosine(hero.yaw) * stroke >> 16) * level >> 14


def swimming_heading(hero: RoomEntity) -> int:
    """Return a swimmer's direction of travel, which is backwards once it is past vertical."""
    return hero.yaw if abs(hero.pitch) <= QUARTER_TURN else wrap(hero.yaw + HALF_TURN)


def apply_current(world: RoomWorld, hero: RoomEntity) -> None:
    """Pull the hero towards the active sink, along boxes found by the creatures' pathfinding."""
    memory = hero.explorer
    sink = world.level.viewpoints.get(world.memory.sink) if world.memory.sink else None
    box = world.box_at(hero.x, hero.y, hero.z, hero.room) if sink else NO_BOX
    if sink is None or box == NO_BOX:
        return
    graph, search = world.graph(), memory.current_search
    if search is None or not search.fits(graph):
        search = memory.current_search = Search(graph)
    nav = SpeciesGraph(graph, _CURRENT_SPECIES, heeds_doors=False)
    if (wanted := _box_under(graph.navigation, sink.position)) != search.required_box:
        search.required_box, memory.current_goal = wanted, sink.position
    search.advance(nav)
    aim, is_guess = steer(search, nav, box, hero.point(), memory.current_goal, world.state.rng.roll)
    if is_guess:
        if search.is_stalled:
            record_reason(world, hero, "current", Phrase(_NO_PULL, sink.name, wanted))
        return
    world.memory.sink, pull = "", sink.strength * _PULL_PER_STRENGTH
    x, z = clamp(aim[0] - hero.x, pull), clamp(aim[2] - hero.z, pull)
    y = clamp(aim[1] - hero.y, pull)
    hero.x, hero.y, hero.z = hero.x + x, hero.y + y, hero.z + z
    limits = limits_in(memory.began_in, lies_flat=True)
    collide_in_current(world, hero, probe_collision(world, hero, limits, bearing(x, z)))
    memory.old_position = hero.point()


def _enter_water(world: RoomWorld, hero: RoomEntity) -> None:
    """Put a falling or diving hero into the dive state as it enters water."""
    memory = hero.explorer
    falling = -hero.vy
    memory.medium, memory.air = Medium.WATER, FULL_AIR
    hero.y, hero.airborne, hero.vy = hero.y - 100, False, 0
    find_room(world, hero, 0)
    if pitch := _DIVES.get(hero.state):
        hero.goal, hero.pitch, memory.swim_speed = HeroState.DIVE, pitch, falling * 2
        extra_tick(world, hero)
    else:
        force_state(world, hero, HeroState.DIVE, "splash down")
        hero.goal, hero.pitch, memory.swim_speed = HeroState.SWIM, DIVE_PITCH, int(falling * 3 / 2)
