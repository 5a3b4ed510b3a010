"""The hero in water: entering and leaving it, air, swimming movement and currents."""

from engine.behaviours.explorer.collision import sense
from engine.behaviours.explorer.hero import extra_tick, find_room, force
from engine.behaviours.explorer.swimming import (
    AFLOAT,
    DIVE_PITCH,
    DIVE_WAIT,
    SUBMERGED,
    mind_the_bed,
)
from engine.model.angles import DEGREE, HALF_TURN, QUARTER_TURN, bearing, clamp, cosine, sine, wrap
from engine.model.cache import identity_cache
from engine.model.explorer import HEIGHT, Hands, Medium, Stance
from engine.model.navigation import NO_BOX, Navigation, ZoneKind
from engine.model.room import CLICK, SECTOR
from engine.model.species import Species
from engine.nav.search import Search
from engine.nav.steering import steer
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import FULL_AIR
from engine.sim.rooms.world import RoomWorld

LIMITS = {Medium.WATER: SUBMERGED, Medium.SURFACE: AFLOAT}

_BREATH, _DROWNING = 10, 5
_PULL_PER_STRENGTH = 6
_CURRENT_SPECIES = Species(gaits=(), step=20 * SECTOR, drop=20 * SECTOR, fly=CLICK)
_DIVES = {Stance.SWAN_DIVE.value: DIVE_PITCH, Stance.FAST_DIVE.value: 85 * DEGREE}
_box_under = identity_cache(keep=256)(Navigation.box_under)


def change_medium(world: RoomWorld, hero: RoomEntity) -> None:
    """Move the hero between land, surface and water. One that cannot swim walks through water."""
    memory = hero.explorer
    terrain = world.terrain
    if terrain.is_water(hero.room):
        if memory.medium is Medium.AIR and "splash down" in hero.object.roles:
            _enter_water(world, hero)
    elif memory.medium is not Medium.AIR:
        surface = terrain.water_level(hero.x, hero.z, hero.room)
        hero.pitch = hero.roll = 0
        if (
            memory.medium is Medium.WATER
            and surface is not None
            and abs(surface - hero.y) < CLICK
            and force(world, hero, Stance.TREAD_WATER, "surface")
        ):
            memory.medium, memory.dive_wait, hero.y = Medium.SURFACE, DIVE_WAIT + 1, surface - 1
            find_room(world, hero, HEIGHT // 2)
        else:
            force(world, hero, Stance.JUMP_FORWARD, "fall")
            memory.medium, memory.hands = Medium.AIR, Hands.FREE
            hero.airborne, hero.speed = True, int(memory.stroke / 4)
        memory.stroke = 0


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


def take_stroke(hero: RoomEntity) -> None:
    """Move a swimming hero by one tick of its speed."""
    stroke = hero.explorer.stroke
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


def drift(world: RoomWorld, hero: RoomEntity) -> None:
    """Pull the hero towards the active sink, along boxes found by the creatures' pathfinding."""
    memory = hero.explorer
    sink = world.level.viewpoints.get(world.memory.current)
    box = world.box_at(hero.x, hero.y, hero.z, hero.room) if sink else NO_BOX
    if sink is None or box == NO_BOX:
        memory.drift = None
        return
    if memory.drift is None or memory.drift.navigation is not world.navigation:
        memory.drift = Search(world.navigation)
    search = memory.drift
    search.required_box = _box_under(world.navigation, sink.position)
    boxes = world.navigation.boxes
    search.spread(boxes, world.zones[ZoneKind.FLY], (), _CURRENT_SPECIES)
    start = hero.point()
    aim = steer(
        search, boxes, box, (), start, sink.position, _CURRENT_SPECIES, world.state.rng.below
    )
    if aim.is_guess:
        return
    world.memory.current, pull = "", sink.strength * _PULL_PER_STRENGTH
    x, y, z = (clamp(to - at, pull) for to, at in zip(aim.point, start, strict=True))
    hero.x, hero.y, hero.z = hero.x + x, hero.y + y, hero.z + z
    limits = LIMITS[memory.began_in]._replace(height=SUBMERGED.height, hang=SUBMERGED.hang)
    mind_the_bed(world, hero, sense(world, hero, limits, bearing(x, z)))
    memory.came_from = hero.point()


def _enter_water(world: RoomWorld, hero: RoomEntity) -> None:
    """Put a falling or diving hero into the dive state as it enters water."""
    memory = hero.explorer
    falling = -hero.vy
    memory.medium, memory.air = Medium.WATER, FULL_AIR
    hero.y, hero.airborne, hero.vy = hero.y - 100, False, 0
    find_room(world, hero, 0)
    if pitch := _DIVES.get(hero.state):
        hero.goal, hero.pitch, memory.stroke = Stance.DIVE, pitch, falling * 2
        extra_tick(world, hero)
    else:
        force(world, hero, Stance.DIVE, "splash down")
        hero.goal, hero.pitch, memory.stroke = Stance.SWIM, DIVE_PITCH, int(falling * 3 / 2)
