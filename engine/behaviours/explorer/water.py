"""What water does to the explorer: going in and out, air, strokes and currents."""

from engine.behaviours.explorer.collision import sense
from engine.behaviours.explorer.hero import (
    FULL_AIR,
    HEIGHT,
    ExplorerMemory,
    Medium,
    extra_tick,
    find_room,
    force,
)
from engine.behaviours.explorer.states import Stance
from engine.behaviours.explorer.swimming import (
    AFLOAT,
    DIVE_PITCH,
    DIVE_WAIT,
    SUBMERGED,
    mind_the_bed,
)
from engine.model.memo import by_identity
from engine.model.navigation import NO_BOX, Navigation, ZoneKind
from engine.model.room import CLICK, SECTOR
from engine.model.species import Species
from engine.nav.search import Search
from engine.nav.steering import steer
from engine.sim.angles import DEGREE, HALF_TURN, QUARTER_TURN, bearing, clamp, cosine, sine, wrap
from engine.sim.entity import Entity
from engine.sim.rooms.behaviour import Hands
from engine.sim.rooms.world import rooms_of
from engine.sim.world import World

LIMITS = {Medium.WATER: SUBMERGED, Medium.SURFACE: AFLOAT}

_BREATH, _DROWNING = 10, 5
_PULL_PER_STRENGTH = 6
_ADRIFT = Species(gaits=(), step=20 * SECTOR, drop=20 * SECTOR, fly=CLICK)
_DIVES = {Stance.SWAN_DIVE.value: DIVE_PITCH, Stance.FAST_DIVE.value: 85 * DEGREE}
_box_under = by_identity(keep=256)(Navigation.box_under)


def change_medium(world: World, hero: Entity) -> None:
    """A hero that cannot swim walks through water as if it were air."""
    mind: ExplorerMemory = hero.mind
    terrain = rooms_of(world).terrain
    if terrain.is_water(hero.room):
        if mind.medium is Medium.AIR and "splash down" in hero.object.roles:
            _plunge(world, hero)
    elif mind.medium is not Medium.AIR:
        surface = terrain.water_level(hero.x, hero.z, hero.room)
        hero.pitch = hero.roll = 0
        if (
            mind.medium is Medium.WATER
            and surface is not None
            and abs(surface - hero.y) < CLICK
            and force(world, hero, Stance.TREAD_WATER, "surface")
        ):
            mind.medium, mind.dive_wait, hero.y = Medium.SURFACE, DIVE_WAIT + 1, surface - 1
            find_room(world, hero, HEIGHT // 2)
        else:
            force(world, hero, Stance.JUMP_FORWARD, "fall")
            mind.medium, mind.hands = Medium.AIR, Hands.FREE
            hero.airborne, hero.speed = True, int(mind.stroke / 4)
        mind.stroke = 0


def breathe(hero: Entity) -> None:
    mind: ExplorerMemory = hero.mind
    if mind.medium is Medium.AIR:
        mind.air = FULL_AIR
    elif hero.health > 0 and mind.medium is Medium.SURFACE:
        mind.air = min(mind.air + _BREATH, FULL_AIR)
    elif hero.health > 0:
        mind.air = max(mind.air - 1, -1)
        if mind.air < 0:
            hero.health -= _DROWNING


def take_stroke(hero: Entity) -> None:
    stroke = hero.mind.stroke
    if hero.mind.began_in is Medium.SURFACE:
        hero.x += sine(hero.heading or 0) * stroke >> 16
        hero.z += cosine(hero.heading or 0) * stroke >> 16
    else:
        level = cosine(hero.pitch)
        hero.x += (sine(hero.yaw) * stroke >> 16) * level >> 14
        hero.y += sine(-hero.pitch) * stroke >> 16
        hero.z += (cosine(hero.yaw) * stroke >> 16) * level >> 14


def swimming_heading(hero: Entity) -> int:
    """Past the vertical, a swimmer travels backwards."""
    return hero.yaw if abs(hero.pitch) <= QUARTER_TURN else wrap(hero.yaw + HALF_TURN)


def drift(world: World, hero: Entity) -> None:
    """A current pulls along the boxes, by the same search that creatures use."""
    site, mind = rooms_of(world), hero.mind
    sink = site.level.viewpoints.get(site.memory.current)
    box = site.box_at(hero.x, hero.y, hero.z, hero.room) if sink else NO_BOX
    if sink is None or box == NO_BOX:
        mind.drift = None
        return
    if mind.drift is None or mind.drift.navigation is not site.navigation:
        mind.drift = Search(site.navigation)
    search = mind.drift
    search.required_box = _box_under(site.navigation, sink.position)
    search.spread(site.navigation.boxes, site.zones[ZoneKind.FLY], (), _ADRIFT)
    start = hero.point()
    aim = steer(search, box, (), start, sink.position, _ADRIFT, world.state.rng.below)
    if aim.is_guess:
        return
    site.memory.current, pull = "", sink.strength * _PULL_PER_STRENGTH
    x, y, z = (clamp(to - at, pull) for to, at in zip(aim.point, start, strict=True))
    hero.x, hero.y, hero.z = hero.x + x, hero.y + y, hero.z + z
    limits = LIMITS[mind.began_in]._replace(height=SUBMERGED.height, hang=SUBMERGED.hang)
    mind_the_bed(world, hero, sense(site, hero, limits, bearing(x, z)))
    mind.came_from = hero.point()


def _plunge(world: World, hero: Entity) -> None:
    """A swan dive and a plain fall both become the one dive state."""
    mind: ExplorerMemory = hero.mind
    falling = -int(hero.vy)
    mind.medium, mind.air = Medium.WATER, FULL_AIR
    hero.y, hero.airborne, hero.vy = hero.y - 100, False, 0
    find_room(world, hero, 0)
    if pitch := _DIVES.get(hero.state):
        hero.goal, hero.pitch, mind.stroke = Stance.DIVE, pitch, falling * 2
        extra_tick(world, hero)
    else:
        force(world, hero, Stance.DIVE, "splash down")
        hero.goal, hero.pitch, mind.stroke = Stance.SWIM, DIVE_PITCH, int(falling * 3 / 2)
